#pragma once

#include "packs/pack_stack.hpp"
#include "voxel/block.hpp"
#include "voxel/models/model_face.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>

namespace terrane {

/// A model, and how a block state turns it.
struct ModelUse {
    std::string model;
    /// These count quarter turns around x, then y, then z.
    std::array<int, 3> turns{};
    /// The texture stays aligned with the world as the model turns.
    bool locksUv = false;

    bool operator==(const ModelUse&) const = default;
    friend std::size_t hash_value(const ModelUse& use) { return boost::hash_value(std::tie(use.model, use.turns)); }
};

/// A file of `blockstates`, which chooses a block's models by its properties.
class BlockStates {
public:
    struct Option {
        ModelUse use;
        int weight;
        /// The user of the file may keep the model's faces here.
        const ModelPart* part = nullptr;
    };
    /// Each voxel shows one of these, at random.
    using Options = std::vector<Option>;

    /// Throws if the file is broken.
    explicit BlockStates(const PackFile& file);

    /// Returns one entry for a block with variants, or any number for one with parts. A variant that tests a property
    /// which is not given still matches. Throws if none does.
    using Selection = boost::container::small_vector<Options*, 8>;
    Selection select(const Block::Properties& properties);

private:
    /// The file's keys and values are numbered, so that a state's text is compared only once.
    using Numbers = boost::container::small_vector<int, 8>;
    static constexpr int missing = -1;

    /// With a key, this tests one property. Otherwise it joins its terms.
    struct Condition {
        int key = missing;
        Numbers values{};
        std::vector<Condition> terms{};
        /// A mod's defaults are unknown, and most parts are off by default.
        bool holdsByDefault = false;
        bool isNegated = false, needsAll = true;

        /// Takes the number of each key's value.
        bool holds(const Numbers& state, bool ifMissing) const;
    };
    struct Case {
        Condition when;
        Options options;
    };

    Condition conditionOf(const boost::json::value& when);
    Condition testOf(std::string_view key, std::string_view wanted);

    std::string label_;
    std::vector<std::string> keys_, values_;
    std::vector<Case> variants_, parts_;
};

} // namespace terrane
