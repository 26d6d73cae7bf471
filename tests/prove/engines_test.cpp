// Each engine is held against the evaluator, whose primitives are the definition.
#include <gtest/gtest.h>

#include "prove/bits/blaster.hpp"
#include "prove/bits/diagram.hpp"
#include "prove/bits/enumerate.hpp"
#include "prove/bits/sat.hpp"
#include "prove/ladder.hpp"
#include "prove/random_terms.hpp"
#include "prove/words/goal.hpp"
#include "prove/z3_solver.hpp"
#include "term/compile.hpp"

namespace surefold {
namespace {

constexpr std::array kWidths = {1U, 2U, 7U, 8U, 33U, 64U, 128U};

std::vector<Wide> random_inputs(const TermArena& arena, std::mt19937_64& random) {
  std::vector<Wide> inputs;
  for (const TermId input : arena.inputs()) {
    inputs.push_back(corner_or_random(random, arena.width(input)));
  }
  return inputs;
}

Wide simulate(const TermArena& arena, Blaster& blaster, TermId term, std::span<const Wide> inputs) {
  const Circuit& circuit = blaster.circuit();
  std::vector<unsigned> values(circuit.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    unsigned place = 0;
    for (const Bit bit : blaster.bits(arena.inputs()[i]))
      values[node_of(bit)] = inputs[i] >> place++ & 1;
  }
  const auto read = [&](Bit bit) { return (values[node_of(bit)] ^ bit) & 1; };
  for (std::uint32_t node = 1; node < circuit.size(); ++node) {
    const auto [kind, in] = circuit[node];
    if (!circuit.is_variable(node))
      values[node] = gate_output(kind, read(in[0]), read(in[1]), read(in[2]));
  }
  Wide result = 0;
  unsigned place = 0;
  for (const Bit bit : blaster.bits(term)) result |= Wide{read(bit)} << place++;
  return result;
}

bool has_model(const TermArena& arena, TermId claim) {
  const Program program = compile(arena, {&claim, 1});
  const unsigned width = arena.width(arena.inputs()[0]);
  std::vector<Wide> inputs(arena.inputs().size());
  for (unsigned all = 0; all >> width * inputs.size() == 0; ++all) {
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = all >> width * i & ones(width);
    if (program.run(inputs)[0] != 0) return true;
  }
  return false;
}

// About half of these have no model.
TermId random_claim(TermArena& arena, std::mt19937_64& random) {
  const unsigned width = 1 + random() % 5;
  RandomTerms terms(arena, random, width, width <= 3 ? 3 : 2);
  TermId claim = kTrue;
  for (unsigned part = 1 + random() % 4; part > 0; --part) {
    terms.grow(random() % 5);
    TermId fact = terms.condition();
    if (random() % 4 == 0) fact = arena.either(fact, terms.condition());
    claim = arena.both(claim, fact);
  }
  return claim;
}

TEST(Engines, CircuitsComputeWhatTermsDo) {
  for (unsigned seed = 0; seed < rounds(400); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    const TermId term = RandomTerms(arena, random, kWidths.at(seed % kWidths.size()), 2).grow(3);
    Blaster blaster(arena, term, CostlyOperations::Exact);
    for (int sample = 0; sample < 6; ++sample) {
      const std::vector<Wide> inputs = random_inputs(arena, random);
      ASSERT_TRUE(simulate(arena, blaster, term, inputs) == value_of(arena, term, inputs)) << seed;
    }
  }
}

TEST(Engines, NormalFormsComputeWhatTermsDo) {
  for (unsigned seed = 0; seed < rounds(5000); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    const TermId term = RandomTerms(arena, random, kWidths.at(seed % kWidths.size()), 3).grow(10);
    TermArena normal;
    Substitution same_inputs;
    for (const TermId input : arena.inputs()) same_inputs[input] = normal.input(arena.width(input));
    const TermId rewritten = Normalizer(normal).rewrite(arena, term, same_inputs);
    for (int sample = 0; sample < 8; ++sample) {
      const std::vector<Wide> inputs = random_inputs(arena, random);
      ASSERT_TRUE(value_of(normal, rewritten, inputs) == value_of(arena, term, inputs)) << seed;
    }
  }
}

TEST(Engines, Z3EncodingComputesWhatTermsDo) {
  for (unsigned seed = 0; seed < rounds(150); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    const TermId term = RandomTerms(arena, random, kWidths.at(seed % kWidths.size()), 2).grow(4);
    const std::vector<Wide> inputs = random_inputs(arena, random);
    TermId claim =
        arena.negation(arena.with_constant(Primitive::Eq, term, value_of(arena, term, inputs)));
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      claim = arena.both(claim, arena.with_constant(Primitive::Eq, arena.inputs()[i], inputs[i]));
    }
    ASSERT_EQ(solve_with_z3(arena, claim, Deadline(60)).answer, Answer::Impossible) << seed;
  }
}

TEST(Engines, EachCircuitEngineAgreesWithTryingEveryInput) {
  const Deadline deadline(3600);
  for (unsigned seed = 0; seed < rounds(1000); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    const TermId claim = random_claim(arena, random);
    const Answer expected = has_model(arena, claim) ? Answer::Possible : Answer::Impossible;
    Blaster blaster(arena, claim, CostlyOperations::Exact);
    const Circuit& circuit = blaster.circuit();
    for (const CircuitDecision& decision :
         {Diagrams(circuit, blaster.variable_order()).decide(blaster.claim(), 10'000'000),
          Enumeration(circuit, blaster.claim()).decide(),
          SatSearch(circuit, blaster.claim()).decide(1'000'000, deadline)}) {
      ASSERT_EQ(decision.answer, expected) << seed;
      if (expected == Answer::Possible) {
        ASSERT_TRUE(value_of(arena, claim, blaster.model(decision.values)) == 1) << seed;
      }
    }
  }
}

TEST(Engines, OpaqueOperationsAndTheirLawsLoseNoModel) {
  const Deadline deadline(3600);
  for (unsigned seed = 0; seed < rounds(2000); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    RandomTerms terms(arena, random, 1 + seed % 9, 2);
    const TermId term = terms.grow(5);
    const std::vector<Wide> inputs = random_inputs(arena, random);
    TermId claim = arena.with_constant(Primitive::Eq, term, value_of(arena, term, inputs));
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      claim = arena.both(claim, arena.with_constant(Primitive::Eq, arena.inputs()[i], inputs[i]));
    }
    Blaster blaster(arena, claim, CostlyOperations::Opaque);
    Circuit& circuit = blaster.circuit();
    const Bit lawful = circuit.both(blaster.opaque().bounds(), blaster.opaque().laws());
    ASSERT_EQ(
        SatSearch(circuit, circuit.both(blaster.claim(), lawful)).decide(100'000, deadline).answer,
        Answer::Possible)
        << seed;
  }
}

TEST(Engines, TheLadderAgreesWithTryingEveryInput) {
  unsigned impossible = 0;
  for (unsigned seed = 0; seed < rounds(4000); ++seed) {
    std::mt19937_64 random(seed);
    TermArena arena;
    const TermId claim = random_claim(arena, random);
    const Decision decision = climb_ladder(arena, claim, Deadline(60));
    ASSERT_EQ(decision.answer, has_model(arena, claim) ? Answer::Possible : Answer::Impossible)
        << seed;
    if (decision.answer == Answer::Possible) {
      ASSERT_TRUE(value_of(arena, claim, decision.model) == 1) << seed;
    } else {
      ++impossible;
    }
  }
  EXPECT_GT(impossible, rounds(1000));
}

}  // namespace
}  // namespace surefold
