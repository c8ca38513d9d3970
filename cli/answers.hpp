#pragma once
#include <string>
#include <variant>
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// One for each of the scene's queries, with its kind for a key. Bodies that move are put back. Errors name `file`.
std::vector<Fact> answer_queries(LoadedScene& loaded, const std::string& file);

/// Visits each query, and names it in any error.
template <class Answer, class Query, class Visitor>
std::vector<Answer> answer_each(const std::vector<Query>& queries, Visitor visitor, const std::string& file) {
  std::vector<Answer> answers;
  try {
    for (const Query& query : queries) answers.push_back(std::visit(visitor, query));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(file + ": query " + std::to_string(answers.size()) + ": " + error.what());
  }
  return answers;
}

/// What a hit has in either dimension.
template <class AnyHit>
std::vector<Fact> hit_facts(const std::string& body, const AnyHit& hit) {
  std::vector<Fact> facts = {word_fact("body", body), number_fact("fraction", hit.fraction),
                             vector_fact("point", hit.point), vector_fact("normal", hit.normal)};
  if (hit.started_inside) facts.push_back(flag_fact("started_inside", true));
  return facts;
}

}  // namespace carom::cli
