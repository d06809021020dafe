#include "roomlab/harvest/harvest.hpp"
#include "stages/data/kinds.hpp"

namespace roomlab::stages {
namespace {

Table yield_table(const harvest::Yield& yield) {
  Table table{
      .name = "harvest",
      .title = "What the harvest found",
      .note = "Under each object: the scene's pictures that have its tag. The rest are the set without it.",
      .style = Table::Style::detail,
      .header = {"scene", "records", "pictures"}};
  table.header.insert(table.header.end(), yield.objects.begin(), yield.objects.end());
  for (const harvest::Yield::Scene& scene : yield.scenes) {
    std::vector<Cell>& row =
        table.rows.emplace_back(std::vector<Cell>{scene.name, scene.records, scene.pictures});
    row.insert(row.end(), scene.pictures_with.begin(), scene.pictures_with.end());
  }
  return table;
}

struct HarvestedCorpora : Stage {
  Path snapshot;
  int per_owner = 20;
  Path tags;
  Path pictures;

  void describe(Signature& signature) override {
    signature.input("snapshot", snapshot, kSnapshot, "A finished harvest.");
    signature.options.add("per_owner", per_owner, "The most records of one owner that count; 0 for all.")
        .at_least(0);
    signature.output("tags", tags, kCorpus, "Tag records, for priors.");
    signature.output("pictures", pictures, kCorpus, "Photos with tags and no boxes, for error tables.");
    signature.metric("records", "How many tag records count.");
    signature.metric("over_owner_cap", "How many more the cap left out.");
    signature.metric("pictures", "How many different pictures there are.");
    signature.metric("failed_pictures", "How many could not be had. The snapshot has the reasons.");
  }

  void run(Context& context) const override {
    const harvest::Yield yield = harvest::write_corpora(snapshot, per_owner, tags, pictures);
    Findings& findings = context.findings;
    findings.origins.insert({fmt::format("{}, harvested {}", yield.service, yield.date), false,
                             "each photo's author and licence are in the snapshot"});
    findings.metrics = {{"records", yield.records},
                        {"over_owner_cap", yield.over_owner_cap},
                        {"pictures", yield.pictures},
                        {"failed_pictures", yield.failed_pictures}};
    findings.tables = {yield_table(yield)};
    if (yield.failed_pictures > yield.pictures) {
      findings.warnings.push_back(
          fmt::format("{} pictures failed and only {} came; the snapshot's table 'pictures' says why",
                      yield.failed_pictures, yield.pictures));
    }
  }
};

const Registration<HarvestedCorpora> kHarvestedCorpora("harvested", "Makes corpora from a harvest, offline.");

}  // namespace
}  // namespace roomlab::stages
