#include "roomlab/simulate/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/labels.hpp"
#include "roomlab/core/parallel.hpp"
#include "simulate/catalogue_range.hpp"
#include "simulate/shade.hpp"
#include "simulate/truth.hpp"

namespace roomlab::simulate {
namespace {

constexpr int kPageSide = 256;
constexpr int kMostArrangements = 20;

/// One product in a picture, once or as a matching pair.
struct Offer {
  const Product* product;
  int count;
};

/// A piece at the origin, as the catalogue's stylist measures it.
struct Exhibit {
  const Product* product;
  Decor decor;
  double turn;
  Point low{};
  Point high{};

  /// Only its main item keeps a name, which is the catalogue's noun.
  void build(World& world, const Point& shift) const {
    const std::size_t first = world.items.size();
    Decor choices = decor;
    product->build(Builder(world).at(shift.x, shift.y).turned(turn), choices);
    std::string_view noun = product->noun;
    for (Item& item : std::span(world.items).subspan(first)) {
      if (!item.name.empty()) item.name = std::exchange(noun, {});
    }
  }

  void measure() {
    World alone;
    build(alone, {});
    const Item& body = *std::ranges::find(alone.items, product->noun, &Item::name);
    low = body.low;
    high = body.high;
  }
};

struct Studio {
  World world;
  Viewpoint view;
};

/// Side by side, a little apart or overlapping. Of three or more, the taller half stands behind.
void arrange_exhibits(World& world, std::vector<Exhibit> exhibits, Random& random) {
  std::ranges::stable_sort(exhibits, {}, [](const Exhibit& exhibit) { return exhibit.high.z; });
  const auto behind = exhibits.size() > 2 ? exhibits.begin() + std::ssize(exhibits) / 2 : exhibits.end();
  double front = 0;
  for (std::vector<Exhibit> row :
       {std::vector(exhibits.begin(), behind), std::vector(behind, exhibits.end())}) {
    random.shuffle(row);
    double x = random.uniform(-0.4, 0.4);
    for (const Exhibit& exhibit : row) x -= (exhibit.high.x - exhibit.low.x) / 2;
    double deepest = 0;
    for (const Exhibit& exhibit : row) {
      exhibit.build(world, {x - exhibit.low.x, front - exhibit.high.y, 0});
      x += exhibit.high.x - exhibit.low.x + random.uniform(-0.05, 0.25);
      deepest = std::max(deepest, exhibit.high.y - exhibit.low.y);
    }
    front -= deepest + random.uniform(0.3, 0.9);
  }
}

/// From the front and a little above, zoomed until the furniture nearly fills the picture.
Viewpoint frame_furniture(const World& world, Random& random) {
  const Pose facing = pose_at({}, 270, -random.uniform(10, 24));
  std::vector<cv::Point2f> plan;
  for (const Item& item : world.items) {
    for (const Vertex& vertex : item.vertices) plan.emplace_back(vertex.position.x, vertex.position.y);
  }
  cv::Point2f centre;
  float radius = 0;
  cv::minEnclosingCircle(plan, centre, radius);
  const cv::Vec3f eye =
      cv::Vec3f(centre.x, centre.y, 0.5F) - facing.world_from_camera * cv::Vec3f(0, 0, 3 + 3 * radius);

  cv::Point2f low(1e9F, 1e9F), high = -low;
  for (const Item& item : world.items) {
    for (const Vertex& vertex : item.vertices) {
      const cv::Point2f seen =
          Camera{1, 1}.project(facing.world_from_camera.t() * (cv::Vec3f(vertex.position) - eye));
      low = {std::min(low.x, seen.x), std::min(low.y, seen.y)};
      high = {std::max(high.x, seen.x), std::max(high.y, seen.y)};
    }
  }
  const auto focal =
      static_cast<float>(random.uniform(0.75, 0.96) * kPageSide / std::max(high.x - low.x, high.y - low.y));
  const cv::Point2f axis = cv::Point2f(kPageSide - 1, kPageSide - 1) / 2 - (low + high) * focal / 2;
  return {{focal, focal, axis.x, axis.y}, {kPageSide, kPageSide}, {facing.world_from_camera, eye}};
}

Studio set_up_studio(std::span<const Offer> offers, Seed seed) {
  Random random(seed.derive("styling"));
  Decor taste(random.chance(0.5) ? Style::showroom : Style::everyday, seed.derive("taste"));
  std::vector<Exhibit> exhibits;
  for (const Offer& offer : offers) {
    const Decor decor = taste.fork();
    for (int copy = 0; copy < offer.count; ++copy) {
      const double turn = random.uniform(12, 38);
      exhibits.push_back({offer.product, decor, random.chance(0.5) ? turn : -turn});
      exhibits.back().measure();
    }
  }
  World world{
      .lighting = {
          {.ambient = 0.6F, .lights = {{{{-5, 6, 6}, 0.35F}, {{6, 4, 2}, 0.15F}}}, .tint = Colour::all(1)}}};
  arrange_exhibits(world, std::move(exhibits), random);
  const Viewpoint view = frame_furniture(world, random);
  return {std::move(world), view};
}

cv::Mat3b photograph(const Studio& studio) {
  const Raster raster = rasterise(studio.world.items, studio.view);
  cv::Mat3b picture;
  shade(studio.world, studio.view, raster).convertTo(picture, CV_8U, 235);
  picture.setTo(cv::Scalar::all(255), raster.facet < 0);
  cv::GaussianBlur(picture, picture, {3, 3}, 0.55);
  return picture;
}

std::vector<Offer> choose_offers(const CatalogueOptions& options, Random& random) {
  std::vector<Offer> offers;
  for (const Product& product : product_range()) offers.push_back({&product, 1});
  random.shuffle(offers);
  if (!random.chance(options.groups)) return {offers.front()};
  offers.resize(random.integer(2, options.most_nouns));
  for (Offer& offer : offers) offer.count = !offer.product->plural.empty() && random.chance(0.4) ? 2 : 1;
  return offers;
}

std::string write_caption(std::span<const Offer> offers, Random& random) {
  constexpr std::array kSeries{"classic", "flat-packed", "new this year", "fits beside any table"};
  std::string caption;
  for (const auto& [product, count] : offers) {
    if (!caption.empty()) caption += product == offers[1].product ? " with " : " and ";
    const std::string_view kind = product->kinds[random.index(2)];
    caption += count == 1 ? fmt::format("{}{}", kind, product->noun)
                          : fmt::format("{} {}{}", count, kind, product->plural);
  }
  if (offers.front().count == 1) caption.front() += 'A' - 'a';
  return fmt::format("{}, {}", caption, kSeries[random.index(kSeries.size())]);
}

struct CataloguePage {
  std::vector<Offer> offers{};
  Seed arrangement{};
  Record record{};
};

/// The stylist starts again while a piece is mostly hidden.
CataloguePage plan_page(const CatalogueOptions& options, const std::vector<std::string>& nouns, Seed seed) {
  Random random(seed);
  CataloguePage page{choose_offers(options, random)};
  page.record.caption = write_caption(page.offers, random);
  const int pieces = std::transform_reduce(page.offers.begin(), page.offers.end(), 0, std::plus{},
                                           std::mem_fn(&Offer::count));
  std::vector<Sighting> sightings;
  for (int attempt = 0; attempt < kMostArrangements && std::ranges::count_if(sightings, is_clear) < pieces;
       ++attempt) {
    page.arrangement = seed.derive("arrangement", attempt);
    const auto [world, view] = set_up_studio(page.offers, page.arrangement);
    sightings = find_sightings(world, view, rasterise(world.items, view));
  }
  for (const Sighting& sighting : sightings) {
    page.record.annotations.push_back({*find_label(nouns, sighting.name), sighting.box, !is_clear(sighting)});
  }
  return page;
}

}  // namespace

void CatalogueOptions::describe(OptionList& list) {
  list.add("train", train, "Training pictures.").within(0, 100000);
  list.add("test", test, "Test pictures.").within(0, 100000);
  list.add("groups", groups, "The share of pictures that show several kinds of furniture.").within(0, 1);
  list.add("most_nouns", most_nouns, "The most kinds in a group.").within(2, 4);
}

Dataset simulate_catalogue(const CatalogueOptions& options, Seed seed) {
  validate(options);
  Dataset dataset;
  for (const Product& product : product_range()) dataset.objects.emplace_back(product.noun);
  const auto plan = [&](std::size_t i) {
    const bool is_training = std::cmp_less(i, options.train);
    const std::string_view side = is_training ? "train" : "test";
    const std::size_t number = is_training ? i : i - options.train;
    CataloguePage page = plan_page(options, dataset.objects, seed.derive(side, number));
    page.record.id = page.record.room = fmt::format("{}-{:03}-{:04x}", side, number, seed.value & 0xffff);
    page.record.fold = is_training ? 0 : -1;
    return page;
  };
  const auto pages =
      std::make_shared<const std::vector<CataloguePage>>(parallel_map(options.train + options.test, plan));
  for (const CataloguePage& page : *pages) dataset.records.push_back(page.record);
  dataset.load = [pages](std::size_t i) {
    return Frame{photograph(set_up_studio(pages->at(i).offers, pages->at(i).arrangement))};
  };
  return dataset;
}

}  // namespace roomlab::simulate
