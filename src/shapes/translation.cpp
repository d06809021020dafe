#include "roomlab/shapes/translation.hpp"

#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

namespace roomlab::shapes {
namespace {

/// The E step: shares each word among its picture's tokens. Returns the log-likelihood.
double count_links(std::span<const Situation> situations, const cv::Mat1d& table, cv::Mat1d& links) {
  const int empty = table.rows - 1;
  links = cv::Mat1d::zeros(table.size());
  double log_likelihood = 0;
  for (const Situation& situation : situations) {
    for (const int word : situation.words) {
      double total = table(empty, word);
      for (const int token : situation.tokens) total += table(token, word);
      links(empty, word) += table(empty, word) / total;
      for (const int token : situation.tokens) links(token, word) += table(token, word) / total;
      log_likelihood += std::log(total / static_cast<double>(situation.tokens.size() + 1));
    }
  }
  return log_likelihood;
}

double links_of_token(const cv::Mat1d& links, int token) {
  return std::accumulate(links[token], links[token] + links.cols, 0.0);
}

/// The M step. A token that was never linked keeps its row.
void normalise_links(const cv::Mat1d& links, cv::Mat1d& table) {
  for (int token = 0; token < links.rows; ++token) {
    const double total = links_of_token(links, token);
    for (int word = 0; total > 0 && word < links.cols; ++word)
      table(token, word) = links(token, word) / total;
  }
}

/// i(v) = sum over w of p(v, w) log(p(v, w) / (p(v) p(w))).
std::vector<double> information_by_token(const cv::Mat1d& links) {
  std::vector<double> of_word(links.cols);
  for (int token = 0; token < links.rows; ++token) {
    for (int word = 0; word < links.cols; ++word) of_word[word] += links(token, word);
  }
  const double all = std::accumulate(of_word.begin(), of_word.end(), 0.0);
  std::vector<double> information(links.rows - 1);
  for (int token = 0; token < links.rows - 1; ++token) {
    const double of_token = links_of_token(links, token);
    for (int word = 0; word < links.cols; ++word) {
      const double both = links(token, word);
      if (both > 0) information[token] += both / all * std::log(both / of_token * all / of_word[word]);
    }
  }
  return information;
}

}  // namespace

std::vector<float> Translation::translate(std::span<const int> tokens) const {
  const std::span<const float> of_nothing = table.row(table.rows - 1);
  std::vector<float> chances(of_nothing.begin(), of_nothing.end());
  for (const int token : tokens) {
    for (int word = 0; word < table.columns; ++word) chances[word] += table(token, word);
  }
  for (float& chance : chances) chance /= static_cast<float>(tokens.size() + 1);
  return chances;
}

TranslationFit fit_translation(std::span<const Situation> situations, int tokens, int words, int iterations) {
  cv::Mat1d table(tokens + 1, words, 1.0 / words);
  cv::Mat1d links;
  TranslationFit fit{.log_likelihoods = {count_links(situations, table, links)}};
  for (int iteration = 0; iteration < iterations; ++iteration) {
    normalise_links(links, table);
    fit.log_likelihoods.push_back(count_links(situations, table, links));
  }
  fit.information = information_by_token(links);
  fit.model.table = learn::Matrix(table.rows, table.cols);
  std::copy_n(table[0], table.total(), fit.model.table.values.begin());
  return fit;
}

}  // namespace roomlab::shapes
