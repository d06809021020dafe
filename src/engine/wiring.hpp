#pragma once

#include "roomlab/engine/pipeline.hpp"

namespace roomlab::engine {

/// The edges of one expanded pipeline.
class Wiring {
 public:
  struct Edge {
    std::string input;
    std::size_t from;
    std::string output;
    Place place;
  };

  /// Throws InputError for an input that is missing, unknown or of the wrong kind, and for a cycle.
  Wiring(const std::vector<Instance>& instances, std::vector<const Signature*> signatures);

  /// The output that "stage.output" names. Throws InputError if there is none.
  Edge resolve(const std::string& reference, const Place& place) const;

  const std::vector<Edge>& inputs_of(std::size_t instance) const { return edges_[instance]; }
  /// All instances, each after those it reads.
  const std::vector<std::size_t>& order() const { return order_; }

 private:
  std::vector<Edge> connect(const Instance& instance, const Signature::Port& input) const;
  void sort();
  [[noreturn]] void refuse_cycle(const std::vector<std::size_t>& waiting) const;

  const std::vector<Instance>& instances_;
  std::vector<const Signature*> signatures_;
  std::map<std::string, std::size_t> by_name_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<std::size_t> order_;
};

}  // namespace roomlab::engine
