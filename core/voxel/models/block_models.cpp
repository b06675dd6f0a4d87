#include "voxel/models/block_models.hpp"

#include "formats/block_registry.hpp"

#include <ranges>

namespace terrane {

BlockModels::BlockModels() : BlockModels(std::make_shared<Atlas>(), nullptr) {}

BlockModels::BlockModels(std::shared_ptr<Atlas> atlas, std::unique_ptr<ModelSource> source,
                         std::function<void()> onProblem)
    : atlas_(std::move(atlas)),
      source_(std::move(source)),
      onProblem_(std::move(onProblem)),
      builtIn_(*atlas_),
      assembler_(*atlas_),
      water_(builtIn_.of({.form = Form::Water, .pattern = TERRANE_PATTERN_WATER}, {}).sides.front())
{
    if (!source_)
        return;
    tints_ = source_->biomeTints();
    // A block must still have a look once a pack has filled the atlas.
    builtIn_.of({}, {});
}

const std::shared_ptr<const BlockModels>& BlockModels::builtIn()
{
    static const std::shared_ptr<const BlockModels> models = std::make_shared<const BlockModels>();
    return models;
}

std::string BlockModels::Problem::text() const
{
    return std::format("{} keeps its built-in look: {}", shortName(block), cause.message);
}

const BlockModel* BlockModels::make(Block block, const BlockLook& own) const
{
    if (!source_ || block.isAir())
        return nullptr;
    const Result<const BlockModel*> made = attempt([&]() -> const BlockModel* {
        std::optional<ModelSketch> sketch = source_->sketch(block, own);
        return sketch ? &assembler_.assemble(*std::move(sketch), block, own) : nullptr;
    });
    if (made)
        return *made;
    std::unique_lock lock(mutex_);
    const bool isNew = problems_.try_emplace(block.name(), made.error()).second;
    lock.unlock();
    if (isNew && onProblem_)
        onProblem_();
    return nullptr;
}

const BlockModel* BlockModels::makeBuiltIn(Block block, const BlockLook& own) const
{
    const auto made = attempt([&] { return &builtIn_.of(own, block); });
    return made ? *made : &builtIn_.of({}, {});
}

BlockLook BlockModels::drawn(Block block, const BlockLook& own, bool isDeclared) const
{
    const std::tuple design(own.form, int{own.pattern}, own.pattern == TERRANE_PATTERN_FLOWER ? own.colour : 0,
                            own.shape);
    const auto find = [&]() -> const BlockModel* {
        const std::shared_lock lock(mutex_);
        const Known known = block.number() < known_.size() ? known_[block.number()] : Known();
        if (!known.sourced.has_value() || *known.sourced != nullptr)
            return known.sourced.value_or(nullptr);
        if (!isDeclared)
            return known.builtIn;
        const auto found = declared_.find(design);
        return found == declared_.end() ? nullptr : found->second;
    };
    BlockLook look = own;
    look.model = find();
    if (look.model == nullptr) {
        const std::scoped_lock making(making_);
        // Only a thread that holds `making_` changes what is known.
        const bool wasAsked = block.number() < known_.size() && known_[block.number()].sourced.has_value();
        const BlockModel* sourced = wasAsked ? known_[block.number()].sourced.value_or(nullptr) : make(block, own);
        look.model = sourced != nullptr ? sourced : makeBuiltIn(isDeclared ? Block() : block, own);
        const std::scoped_lock lock(mutex_);
        known_.resize(std::max<std::size_t>(known_.size(), block.number() + 1));
        known_[block.number()].sourced = sourced;
        if (sourced == nullptr)
            (isDeclared ? declared_[design] : known_[block.number()].builtIn) = look.model;
    }
    look.form = look.model->form;
    if (const std::optional<BlockModel::Paint>& paint = look.model->paint) {
        look.colour = paint->colour;
        look.tinted = paint->tint.has_value();
        look.waterlogged = (look.form == Form::Shaped || look.form == Form::Plant) &&
                           (own.waterlogged || block.state().contains("waterlogged=true"));
    }
    return look;
}

std::vector<BlockModels::Problem> BlockModels::problems() const
{
    const std::shared_lock lock(mutex_);
    return {std::from_range,
            problems_ | std::views::transform([](const auto& entry) { return Problem{entry.first, entry.second}; })};
}

} // namespace terrane
