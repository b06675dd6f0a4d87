#pragma once

#include "luanti/minetest_game.hpp"

namespace terrane {

/// A user's mapping from blocks to a game's nodes. docs/luanti.md describes its text.
struct NodeRules {
    static constexpr std::size_t maxBytes = std::size_t{1} << 20;

    struct Rule {
        /// The name may hold a `*`. A block must have the properties, and may have others.
        Block pattern;
        std::string node;
        std::optional<NodeLight::Passage> passage{};
        std::optional<int> glow{}, param2{};
        std::optional<Param2Kind> turning{};

        bool matches(Block block) const;
    };

    std::string game = "minetest";
    std::vector<Rule> rules;
    /// The rule for `*`, which is tried last wherever it stands.
    std::optional<Rule> otherwise;

    /// Throws on a mistake, with the subject and the line's number.
    static NodeRules parse(std::string_view text, std::string_view subject = "the mapping of nodes");
    /// Returns the first rule that matches, or null. It is never `otherwise`.
    const Rule* find(Block block) const;
};

} // namespace terrane
