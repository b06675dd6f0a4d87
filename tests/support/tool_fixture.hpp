#pragma once

#include "support/checks.hpp"
#include "support/flat_world.hpp"
#include "tools/selection_commands.hpp"
#include "tools/toolbox.hpp"

#include <ranges>

namespace terrane::testing {

/// Looks down at a slant on a flat world, whose grass is at y = 63.
struct ToolFixture : Scratch {
    const Box above{{-60, 64, -60}, {60, 120, 60}};
    std::vector<std::string> failures;
    std::function<void(Error)> recordFailure = [this](const Error& error) { failures.push_back(error.message); };
    std::unique_ptr<Session> session =
        valueOrThrow(Session::start(valueOrThrow(World::create(folder, recipeOf("flat"))), shippedPlugins().plugins(),
                                    Executor(2), {[] {}, recordFailure}));
    Toolbox toolbox{recordFailure};
    Pointer pointer{.camera = {.position = {0.5, 104, 30.5}, .pitch = -55}, .viewSize = {800, 600}, .distance = 96};

    ToolFixture()
    {
        toolbox.attach(session.get());
        toolbox.choose(placeTool);
        session->streamer().setFocus({.position = pointer.camera.position, .distance = pointer.distance});
        settle();
    }

    /// Waits for all work, and returns how many meshes changed.
    std::size_t settle() const
    {
        while (session->pending() > 0 || session->reads().running() > 0)
            std::this_thread::yield();
        std::size_t updates = 0;
        while (session->streamer().waitForUpdates())
            updates += session->streamer().takeUpdates(1 << 20).size();
        return updates;
    }

    const Pointer& aimAt(glm::dvec3 point)
    {
        pointer.at = present(pointer.pixelOf(point));
        return pointer;
    }
    const Pointer& onTopOf(glm::ivec3 voxel) { return aimAt(glm::dvec3(voxel) + glm::dvec3(0.5, 1, 0.5)); }

    void drag(glm::ivec3 from, glm::ivec3 to)
    {
        toolbox.press(onTopOf(from));
        settle();
        toolbox.release(onTopOf(to));
        settle();
    }
    void click(glm::ivec3 voxel) { drag(voxel, voxel); }

    void select(const Box& box)
    {
        toolbox.change([&](ToolContext& context) { context.select(box); });
    }
    void fill(const Box& box, const char* state) const
    {
        session->apply(fillShape("Fill", Shape::box(box), Mix(block(state))), {});
        settle();
    }
    std::shared_ptr<const Clip> copy(const Box& box, bool cuts = false)
    {
        std::shared_ptr<const Clip> copied;
        select(box);
        copySelection(toolbox.context(), cuts, [&](std::shared_ptr<const Clip> clip) { copied = std::move(clip); });
        settle();
        return copied;
    }

    /// Sets an option of the chosen tool, as its page would.
    template <class Control>
    void setOption(std::string_view id, const auto& value)
    {
        const ToolOptions options = toolbox.optionsOf(toolbox.chosen());
        const auto option = std::ranges::find(options, id, &ToolOption::id);
        BOOST_TEST_REQUIRE((option != options.end()), id);
        toolbox.change([&](ToolContext&) { std::get<Control>(option->control).value.set(value); });
    }
    void setSetting(const std::string& key, const SettingValue& value)
    {
        for (const ToolOption& option : toolbox.optionsOf(toolbox.chosen()))
            if (const auto* list = std::get_if<ToolOption::SettingList>(&option.control))
                toolbox.change([&](ToolContext&) { list->set({{key, value}}, true); });
        settle();
    }
    /// Returns the features that are stored, in the order of their layers.
    std::vector<Feature> features() const
    {
        std::vector<Feature> all;
        for (const auto generator = session->snapshot().generator;
             const Landscape::Layer& layer : generator->landscape().layers())
            for (const Landscape::Item& item : layer.features)
                all.push_back(*item.feature);
        return all;
    }
    void dragOnMap(glm::dvec2 from, glm::dvec2 to, bool shift = false, bool control = false)
    {
        const auto on = [&](glm::dvec2 place) {
            return Pointer{
                .camera = {}, .at = place, .inView = false, .shift = shift, .control = control, .onMap = place + 0.5};
        };
        toolbox.press(on(from));
        toolbox.point(on(glm::floor((from + to) / 2.0)));
        toolbox.release(on(to));
        settle();
    }
    void setNumber(std::string_view id, int value) { setOption<ToolOption::Number>(id, value); }
    void clickChoice(std::string_view label)
    {
        for (const ToolOption& option : toolbox.optionsOf(toolbox.chosen()))
            if (const auto* choice = std::get_if<ToolOption::Choice>(&option.control))
                for (const auto [index, button] : std::views::enumerate(choice->buttons))
                    if (button.label == label) {
                        setOption<ToolOption::Choice>(option.id, static_cast<int>(index));
                        return;
                    }
        BOOST_FAIL("no button is called " << label);
    }
    void setMask(const MaskOptions& mask)
    {
        toolbox.change([&](ToolContext& context) { context.options.mask = mask; });
    }

    int steps() const { return session->snapshot().state.history.undoSteps; }
    bool isSelected(const Box& box) const { return toolbox.context().selection == box; }
    /// Returns whether what stands on the ground is exactly this many blocks, and all within the box.
    bool built(const Box& box, std::int64_t blocks) const
    {
        BOOST_TEST_INFO(count(above).nonAir << " are built, " << count(box).nonAir << " of them there");
        return count(above).nonAir == blocks && count(box).nonAir == blocks;
    }
};

} // namespace terrane::testing
