#include "roomlab/report/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "roomlab/report/tables.hpp"

namespace roomlab::report {
namespace {

// About the width of a phone, or of a paper's column, so that the lettering keeps its size there.
constexpr double kWidth = 420;
constexpr double kLeft = 58;
constexpr double kRight = 404;
constexpr double kTop = 10;
constexpr double kBottom = 250;
constexpr double kLetter = 7;  ///< The width of one, generously.

/// Okabe and Ito's colours, which people with colour blindness can tell apart. Dashes extend them.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"};
constexpr std::array kDashes{"none", "7 4", "2 3"};

std::string stroke_of(std::size_t series) {
  return fmt::format(R"(stroke="{}" stroke-width="1.8" stroke-dasharray="{}")",
                     kColours.at(series % kColours.size()),
                     kDashes.at(series / kColours.size() % kDashes.size()));
}

/// Maps a range of data to a range of pixels.
struct Axis {
  double first_pixel;
  double last_pixel;
  bool logarithmic = false;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  double scaled(double value) const { return logarithmic ? std::log10(value) : value; }
  double pixel(double value) const {
    return first_pixel + (scaled(value) - low) / (high - low) * (last_pixel - first_pixel);
  }
  double units_per_pixel() const { return (high - low) / std::abs(last_pixel - first_pixel); }

  void include(double value) {
    if (!std::isfinite(scaled(value))) return;
    low = std::min(low, scaled(value));
    high = std::max(high, scaled(value));
  }
  void widen(double factor) {
    if (low > high) low = high = 0;
    const double middle = (low + high) / 2;
    const double half =
        high - low > 1e-9 * std::abs(middle) ? (high - low) / 2 : std::max(std::abs(middle) / 10, 0.05);
    low = middle - half * factor;
    high = middle + half * factor;
  }

  /// About six round values.
  std::vector<double> ticks() const {
    std::vector<double> values;
    if (logarithmic) {
      for (auto power = static_cast<int>(std::floor(low)); power <= high; ++power) {
        for (const double digit : high - low > 2.5 ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0}) {
          const double value = digit * std::pow(10, power);
          if (scaled(value) >= low && scaled(value) <= high) values.push_back(value);
        }
      }
      return values;
    }
    double step = std::pow(10, std::floor(std::log10((high - low) / 7)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= (high - low) / step > 7 ? factor : 1;
    for (auto i = static_cast<std::int64_t>(std::ceil(low / step)); i * step <= high; ++i)
      values.push_back(i * step);
    return values;
  }
};

double error_at(const Series& series, std::size_t i) { return i < series.error.size() ? series.error[i] : 0; }

std::pair<Axis, Axis> fit_axes(const Plot& plot) {
  Axis x{kLeft, kRight, plot.log_x && plot.x_names.empty()};
  Axis y{kBottom, kTop};
  for (const Series& series : plot.series) {
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      x.include(series.x[i]);
      for (const double side : {-1, 1}) y.include(series.y.at(i) + side * error_at(series, i));
    }
  }
  if (!plot.x_names.empty()) {
    for (const double end : {-0.4, static_cast<double>(plot.x_names.size()) - 0.6}) x.include(end);
  }
  x.widen(1.06);
  y.widen(1.08);
  if (plot.equal_axes) {
    const double scale = std::max(x.units_per_pixel(), y.units_per_pixel());
    for (Axis* axis : {&x, &y}) axis->widen(scale / axis->units_per_pixel());
  }
  return {x, y};
}

/// Words that are too long for their room get smaller letters.
std::string svg_text(double x, double y, std::string_view anchor, const std::string& words, int rotation = 0,
                     double room = kWidth - 38) {
  const std::string squeeze =
      kLetter * words.size() > room
          ? fmt::format(R"( font-size="{:.1f}")", std::max(12 * room / (kLetter * words.size()), 6.0))
          : "";
  return fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}) rotate({})" text-anchor="{}"{}>{}</text>)svg", x, y,
      rotation, anchor, squeeze, escape_markup(words));
}

std::string draw_series(const Series& series, std::size_t index, const Axis& x, const Axis& y, double shift) {
  const char* colour = kColours.at(index % kColours.size());
  std::string path;
  std::string marks;
  bool pen_is_down = false;
  for (std::size_t i = 0; i < series.x.size(); ++i) {
    const double u = x.pixel(series.x[i]) + shift;
    const double v = y.pixel(series.y[i]);
    const bool was_down = std::exchange(pen_is_down, std::isfinite(u + v));
    if (!pen_is_down) continue;
    path += fmt::format("{}{:.1f} {:.1f}", was_down ? 'L' : 'M', u, v);
    if (const double reach = error_at(series, i) / y.units_per_pixel(); reach > 0) {
      marks += fmt::format(R"(<path d="M{:.1f} {:.1f}h6m-3 0v{:.1f}m-3 0h6" stroke="{}"/>)", u - 3, v - reach,
                           2 * reach, colour);
    }
    if (series.markers || !series.line)
      marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", u, v, colour);
  }
  return (series.line ? fmt::format(R"(<path d="{}" fill="none" {}/>)", path, stroke_of(index)) : "") +
         marks + "\n";
}

/// Draws the grid and the axes' labels, and moves `bottom` below them.
std::string draw_axes(const Plot& plot, const Axis& x, const Axis& y, double& bottom) {
  std::string svg;
  for (const double tick : y.ticks()) {
    svg += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#e3e6ea"/>)", kLeft, y.pixel(tick), kRight);
    svg += svg_text(kLeft - 6, y.pixel(tick) + 4, "end", fmt::format("{:.6g}", tick));
  }
  for (const double tick : plot.x_names.empty() ? x.ticks() : std::vector<double>{}) {
    svg += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#e3e6ea"/>)", x.pixel(tick), kTop, kBottom);
    svg += svg_text(x.pixel(tick), kBottom + 16, "middle", fmt::format("{:.6g}", tick));
  }
  std::size_t longest = 0;
  for (const std::string& name : plot.x_names) longest = std::max(longest, name.size());
  const bool upright = kLetter * longest * plot.x_names.size() > kRight - kLeft;
  for (std::size_t i = 0; i < plot.x_names.size(); ++i) {
    svg += upright ? svg_text(x.pixel(i) + 4, kBottom + 6, "end", plot.x_names[i], -90)
                   : svg_text(x.pixel(i), kBottom + 16, "middle", plot.x_names[i]);
  }
  bottom = kBottom + (upright ? 24 + kLetter * longest : 36);
  svg += fmt::format(R"(<path d="M{} {}V{}H{}" fill="none" stroke="#555"/>)", kLeft, kTop, kBottom, kRight);
  return svg + svg_text((kLeft + kRight) / 2, bottom, "middle", plot.x_label) +
         svg_text(12, (kTop + kBottom) / 2, "middle", plot.y_label, -90, kBottom + kTop) + "\n";
}

std::string draw_legend(const Plot& plot, double& bottom) {
  std::string svg;
  double left = kWidth;
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const std::string& name = plot.series[i].name;
    if (name.empty()) continue;
    const double width = 38 + kLetter * name.size();
    if (left + width > kWidth) {
      left = std::clamp(kWidth - width, 0.0, kLeft);
      bottom += 19;
    }
    svg += fmt::format(R"(<path d="M{:.1f} {:.1f}h22" {}/>)", left, bottom - 4, stroke_of(i)) +
           svg_text(left + 27, bottom, "start", name);
    left += width;
  }
  return svg;
}

}  // namespace

std::string to_svg(const Plot& plot) {
  const auto [x, y] = fit_axes(plot);
  double bottom = 0;
  std::string body = draw_axes(plot, x, y, bottom);
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    // Points that share a name on the x axis stand side by side.
    const double shift = plot.x_names.empty() ? 0 : 7 * (i - (plot.series.size() - 1) / 2.0);
    body += draw_series(plot.series[i], i, x, y, shift);
  }
  body += draw_legend(plot, bottom);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {:.0f}" font-family="sans-serif" )"
      R"(font-size="12" role="img"><title>{}</title><rect width="100%" height="100%" fill="#fff"/>{}</svg>)"
      "\n",
      kWidth, bottom + 10, escape_markup(plot.title), body);
}

}  // namespace roomlab::report
