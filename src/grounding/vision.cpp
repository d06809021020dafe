#include "grounding/vision.hpp"

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kMaxClasses = 100;
constexpr double kAssumedErrorRate = 0.15;

/// Exact spellings are nearly always the ones used, and are much quicker to compare.
std::optional<int> find_class(const Attribute& attribute, const std::string& label) {
  const auto exact = std::ranges::find(attribute.classes, label);
  if (exact != attribute.classes.end()) return static_cast<int>(exact - attribute.classes.begin());
  return find_label(attribute.classes, label);
}

MatrixXd read_attribute(const Attribute& attribute, Distribution Object::* field, const Scene& scene,
                        bool best_only) {
  MatrixXd reports = MatrixXd::Zero(attribute.size(), std::ssize(scene.objects));
  for (int i = 0; const Object& object : scene.objects) {
    auto report = reports.col(i++);
    for (const auto& [label, weight] : object.*field) {
      const std::optional<int> found = find_class(attribute, label);
      if (!found) {
        throw InputError("object '{}' has the class '{}', which the model does not know{}", object.id, label,
                         did_you_mean(label, attribute.classes));
      }
      report[*found] += weight;
    }
    Eigen::Index best = 0;
    if (report.maxCoeff(&best) == 0) continue;
    report /= report.sum();
    if (best_only) report = VectorXd::Unit(report.size(), best);
  }
  return reports;
}

/// P(report | true class) for each object. No report is no evidence.
MatrixXd likelihoods(const Attribute& attribute, const MatrixXd& reports, bool certain) {
  MatrixXd result =
      certain ? reports : MatrixXd(confusion_matrix(attribute).transpose().lazyProduct(reports));
  for (auto column : result.colwise()) {
    if (column.sum() == 0) column.setOnes();
  }
  return result;
}

void add_class(Attribute& attribute, const std::string& label) {
  if (label.empty() || find_class(attribute, label)) return;
  if (attribute.size() == kMaxClasses) {
    throw InputError("the corpus has more than {} types or colours; '{}' is one too many", kMaxClasses,
                     label);
  }
  attribute.classes.push_back(label);
}

void collect_types(const Hierarchy& hierarchy, const std::string& noun, const Attribute& type,
                   std::vector<std::string> above, std::vector<int>& members) {
  if (std::ranges::count(above, noun) > 0) throw InputError("the hierarchy puts '{}' under itself", noun);
  above.push_back(noun);
  for (const std::string& member : hierarchy.at(noun)) {
    if (const std::optional<int> found = find_class(type, member)) {
      if (std::ranges::count(members, *found) == 0) members.push_back(*found);
    } else if (hierarchy.contains(member)) {
      collect_types(hierarchy, member, type, above, members);
    } else {
      throw InputError("the hierarchy puts '{}' under '{}', but it is neither a type nor a superclass{}",
                       member, noun, did_you_mean(member, type.classes));
    }
  }
}

/// Counts of reported against true classes, which start as a few objects' worth of assumption.
struct ConfusionCounts {
  const Attribute& attribute;
  MatrixXd counts = MatrixXd::Identity(attribute.size(), attribute.size()).array() * (1 - kAssumedErrorRate) +
                    kAssumedErrorRate / attribute.size();
  bool any = false;

  /// Returns the best that is known of the object's class.
  VectorXd add(const VectorXd& report, const std::string& truth) {
    if (truth.empty()) {
      return report.sum() > 0 ? report : VectorXd::Constant(report.size(), 1.0 / report.size());
    }
    const int index = *find_class(attribute, truth);
    counts.col(index) += report;
    any = true;
    return VectorXd::Unit(report.size(), index);
  }
};

std::vector<double> as_vector(const MatrixXd& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

}  // namespace

ArrayXd softmax(const ArrayXd& logits) {
  const ArrayXd weights = (logits - logits.maxCoeff()).exp();
  return weights / weights.sum();
}

MatrixXd confusion_matrix(const Attribute& attribute) {
  MatrixXd matrix = as_array(attribute.confusion).reshaped(attribute.size(), attribute.size());
  for (auto column : matrix.colwise()) column = softmax(column);
  return matrix;
}

Reports read_reports(const Model& model, const Scene& scene) {
  const bool best_only = model.options.recogniser != Options::Recogniser::distribution;
  return {read_attribute(model.type, &Object::type, scene, best_only),
          read_attribute(model.colour, &Object::colour, scene, best_only)};
}

MatrixXd believe(const Model& model, const Reports& reports) {
  const bool certain = model.options.recogniser == Options::Recogniser::certain;
  const MatrixXd types = likelihoods(model.type, reports.type, certain);
  const MatrixXd colours = likelihoods(model.colour, reports.colour, certain);
  MatrixXd beliefs = softmax(as_array(model.pairing)).replicate(1, types.cols());
  for (int object = 0; object < beliefs.cols(); ++object) {
    auto belief = beliefs.col(object).array();
    for (int c = 0; c < colours.rows(); ++c) {
      belief.segment(c * types.rows(), types.rows()) *= types.col(object).array() * colours(c, object);
    }
    belief /= belief.sum();
  }
  return beliefs;
}

Model model_for(const Corpus& corpus, const Options& options) {
  Model model{.options = options};
  for (const Dialogue& dialogue : corpus.dialogues) {
    for (const Object& object : dialogue.scene.objects) {
      for (const auto& entry : object.type) add_class(model.type, entry.first);
      for (const auto& entry : object.colour) add_class(model.colour, entry.first);
    }
    for (const Appearance& truth : dialogue.truth) {
      add_class(model.type, truth.type);
      add_class(model.colour, truth.colour);
    }
  }
  for (Attribute* attribute : {&model.type, &model.colour}) {
    if (attribute->classes.empty()) attribute->classes = {"unknown"};
    std::ranges::sort(attribute->classes);
  }
  for (const auto& entry : corpus.hierarchy) {
    collect_types(corpus.hierarchy, entry.first, model.type, {}, model.superclasses.emplace_back());
  }
  return model;
}

bool measure_recogniser(std::span<const Dialogue* const> dialogues, Model& model) {
  ConfusionCounts types{model.type};
  ConfusionCounts colours{model.colour};
  MatrixXd pairs = MatrixXd::Constant(model.type.size(), model.colour.size(), 0.5);
  for (const Dialogue* dialogue : dialogues) {
    const Reports reports = read_reports(model, dialogue->scene);
    for (int i = 0; const Appearance& truth : dialogue->truth) {
      const VectorXd type = types.add(reports.type.col(i), truth.type);
      pairs += type * colours.add(reports.colour.col(i++), truth.colour).transpose();
    }
  }
  model.type.confusion = as_vector(types.counts.array().log());
  model.colour.confusion = as_vector(colours.counts.array().log());
  model.type.frequency = as_vector(pairs.rowwise().sum() / pairs.sum());
  model.colour.frequency = as_vector(pairs.colwise().sum() / pairs.sum());
  model.pairing = as_vector(pairs.array().log());
  return types.any || colours.any;
}

}  // namespace roomlab::grounding
