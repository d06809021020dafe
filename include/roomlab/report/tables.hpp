#pragma once

// A table in each of the forms that people use. Whatever text it holds stays text in all of them.

#include <set>
#include <string>

#include "roomlab/core/findings.hpp"

namespace roomlab::report {

using Origins = std::set<Origin>;

std::string to_terminal(const Table& table, const Origins& origins = {});
std::string to_markdown(const Table& table, const Origins& origins = {});
/// A table environment, to be cited as \ref{tab:LABEL}. It needs the packages booktabs and graphicx.
std::string to_latex(const Table& table, const Origins& origins = {}, const std::string& label = "");
/// Full precision. An estimate takes three columns, and a last column says whether the data is real.
std::string to_csv(const Table& table, const Origins& origins = {});
std::string to_html(const Table& table, const Origins& origins = {});

/// Three decimals, or three significant digits where those say more.
std::string format_number(double number);

/// For HTML and XML alike, in elements and in attributes.
std::string escape_markup(std::string_view text);
std::string escape_markdown(std::string_view text);

}  // namespace roomlab::report
