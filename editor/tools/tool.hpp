#pragma once

#include "render/marks.hpp"
#include "tools/tool_context.hpp"

namespace terrane {

inline constexpr Colour addingColour = 0xffffff;
inline constexpr Colour removingColour = 0xff6a55;
inline constexpr Colour changingColour = 0xffd84d;
inline constexpr Colour selectionColour = 0x4dc3ff;

/// Lives from a press to its release. Failures throw Exception, which cancels it.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Called for the press too, and again when the options change.
    virtual void drag(const Pointer& pointer) = 0;
    virtual void finish() = 0;
    /// Leaves no trace.
    virtual void cancel() = 0;

    virtual void mark(Marks& marks, const Pointer& pointer) const = 0;
    virtual std::string hint() const = 0;
};

/// Turns plain input into edits. Failures throw Exception.
class Tool {
public:
    explicit Tool(ToolContext& shared) : context(shared) {}
    virtual ~Tool() = default;

    /// Null if that is all, or if there is nothing to do there.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// Shows what a press would do.
    virtual void mark(Marks& marks, const Pointer& pointer) const = 0;
    virtual std::string hint() const = 0;

    /// Changes the option that matters most, such as a radius.
    virtual void adjust(int /*steps*/) {}
    virtual void nextMode() {}

protected:
    ToolContext& context;
};

/// Steps grow with the value.
inline int adjusted(int value, int steps, int highest)
{
    return std::clamp(value + steps * std::max(value / 8, 1), 1, highest);
}

template <class Choice>
void cycle(Choice& choice, Choice last)
{
    choice = choice == last ? Choice() : static_cast<Choice>(std::to_underlying(choice) + 1);
}

inline std::string sizeText(const Box& box)
{
    return std::format("{} × {} × {}", box.size().x, box.size().y, box.size().z);
}

} // namespace terrane
