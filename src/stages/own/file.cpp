#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct UserFile : Stage {
  Path path;
  Path file;

  void describe(Signature& signature) override {
    signature.options.add("path", path, "The file, beside the experiment or under the data folder.")
        .required();
    signature.output("file", file, engine::kAnyFile, "A copy of it.");
  }

  void run(Context& /*context*/) const override { std::filesystem::copy_file(path, file); }
};

const Registration<UserFile> kUserFile("file",
                                       "Brings one of your files into a pipeline, as any kind of input.");

}  // namespace
}  // namespace roomlab::stages
