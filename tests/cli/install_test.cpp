#include <opencv2/imgcodecs.hpp>

#include "cli/lab.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::testing {
namespace {

TEST_CASE_FIXTURE(Lab, "an installed copy, once moved, trains a model that another project uses") {
  const auto output_of = [&](const std::vector<std::string>& arguments) {
    const Exit exit = Child(arguments, folder.path()).wait();
    REQUIRE_MESSAGE(exit.code == 0, exit.out, exit.err);
    return exit.out;
  };
  output_of({"cmake", "--install", program().parent_path(), "--prefix", folder / "first"});
  const std::filesystem::path prefix = folder / "prefix";
  std::filesystem::rename(folder / "first", prefix);
  const std::string installed = prefix / "bin/roomlab";

  output_of({installed, "init", "."});
  folder.write("experiments/rooms.toml", read("experiments/rooms.toml") + "'views.sqlite' = 'data.corpus'");
  output_of({installed, "run", "rooms", "--cache", "cache"});
  const Dataset views = corpus::open_dataset(folder / "results/rooms/views.sqlite");
  cv::imwrite(folder / "photo.png", views.load(0).colour);

  output_of({"cmake", "-S", prefix / "share/doc/roomlab/examples/classify", "-B", "robot", "-G", "Ninja",
             "-DCMAKE_PREFIX_PATH=" + prefix.string()});
  output_of({"cmake", "--build", "robot"});
  const std::string scene = views.scenes[views.records[0].scene];
  CHECK(output_of({folder / "robot/classify", "results/rooms/rooms.model", "photo.png"}).starts_with(scene));
  CHECK(mentions(output_of({installed, "predict", "results/rooms/rooms.model", "photo.png"}), scene));
}

}  // namespace
}  // namespace roomlab::testing
