#pragma once

#include "render/marks.hpp"
#include "tools/tool_context.hpp"
#include "tools/tool_option.hpp"

namespace terrane {

inline constexpr Colour addingColour = 0xffffff;
inline constexpr Colour removingColour = 0xff6a55;
inline constexpr Colour changingColour = 0xffd84d;
inline constexpr Colour selectionColour = 0x4dc3ff;

/// A drag, from the press to the release. A method that throws `Exception` cancels the gesture.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Also runs for the press, and whenever an option changes.
    virtual void drag(const Pointer& pointer) = 0;
    virtual void finish() = 0;
    /// Undoes whatever the gesture has shown or changed.
    virtual void cancel() = 0;

    virtual void mark(Marks& marks, const Pointer& pointer) const = 0;
    virtual std::string hint() const = 0;
};

/// Turns plain input into edits, and owns its options. A method throws `Exception` to report a failure.
class Tool {
public:
    explicit Tool(ToolContext& shared) : context(shared) {}
    virtual ~Tool() = default;

    /// Returns null if the press starts no drag.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// Shows what a press would do.
    virtual void mark(Marks& marks, const Pointer& pointer) const = 0;
    /// An action's id in angle brackets, such as `<edit.turn>`, stands for its key.
    virtual std::string hint() const = 0;

    /// Declares the tool's page in the Tools panel. It may be called before a world is open.
    virtual ToolOptions options() = 0;
    /// Changes the tool's main option, such as a radius.
    virtual void adjust(int /*steps*/) {}
    virtual void nextMode() {}
    /// Returns whether the block in hand matters to the tool, in its present mode.
    virtual bool usesBlocks() const { return false; }

    // A tool may hold something that is drawn and not yet stored, such as the points of a road.
    virtual bool hasUnfinished() const { return false; }
    /// Stores it. Enter calls this.
    virtual void confirm() {}
    /// Drops it. The preview is discarded by the caller.
    virtual void drop() {}
    /// Runs after every input and every change of an option, to keep its preview up to date.
    virtual void follow(const Pointer& /*pointer*/) {}

    /// Returns whether the Delete key is the tool's, instead of the selection's.
    virtual bool canRemove() const { return false; }
    virtual void remove() {}

protected:
    ToolContext& context;
};

/// Adds steps that grow with the value, and keeps the result from 1 to `highest`.
inline int adjusted(int value, int steps, int highest)
{
    return std::clamp(value + steps * std::max(value / 8, 1), 1, highest);
}

template <class Choice>
void cycle(Choice& choice, Choice last)
{
    choice = choice == last ? Choice() : static_cast<Choice>(std::to_underlying(choice) + 1);
}

/// Returns the option that the Select tool and a paste share.
inline ToolOption padOption(ToolContext& context, std::function<bool()> isVisible = {})
{
    return {"padded", "With a level pad", ToolOption::Toggle{context.options.anchor.padded}, std::move(isVisible),
            "Levels the ground under an anchored piece and clears it of trees, whatever the land becomes."};
}

} // namespace terrane
