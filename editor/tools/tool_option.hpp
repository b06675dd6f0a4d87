#pragma once

#include "settings/settings.hpp"

#include <glm/vec3.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace terrane {

/// Reads and writes the value behind a control. That value must outlive the form.
template <class Value>
struct OptionBinding {
    std::function<Value()> get;
    std::function<void(Value)> set;

    OptionBinding(std::function<Value()> getter, std::function<void(Value)> setter)
        : get(std::move(getter)), set(std::move(setter))
    {
    }

    /// Binds a variable. An enum is bound as an `int`.
    template <class Variable>
        requires std::same_as<Variable, Value> || std::is_enum_v<Variable>
    OptionBinding(Variable& variable)
        : get([&variable] { return static_cast<Value>(variable); }),
          set([&variable](const Value& value) { variable = static_cast<Variable>(value); })
    {
    }

    /// Binds whichever variable `find` returns a reference to at the time.
    template <std::invocable Find>
    OptionBinding(Find find) : get(find), set([find](const Value& value) { find() = value; })
    {
    }
};

/// One row of a tool's page in the Tools panel, described without any widget.
struct ToolOption {
    struct Number {
        OptionBinding<int> value;
        int min, max;
        std::string unit{};
    };
    struct Toggle {
        OptionBinding<bool> value;
    };
    struct Text {
        OptionBinding<std::string> value;
        const char* placeholder;
    };
    struct Position {
        OptionBinding<glm::ivec3> value;
    };
    /// A button for each value of an enum, in the enum's order.
    struct Choice {
        struct Button {
            const char *icon, *label;
        };
        OptionBinding<int> value;
        std::vector<Button> buttons;
    };
    /// A drop-down list whose entries may change.
    struct List {
        struct Entry {
            std::string value, label;
            bool operator==(const Entry&) const = default;
        };
        OptionBinding<std::string> value;
        std::function<std::vector<Entry>()> entries;
    };
    /// Buttons for menu actions, which are named by their ids.
    struct Actions {
        std::vector<const char*> ids;
        int columns;
    };
    /// A row for each setting of a brush or a feature.
    struct SettingList {
        struct Shown {
            SettingSpecs specs;
            Settings values;
            /// Tells apart things that have the same specs.
            std::int64_t subject = 0;
        };
        std::function<Shown()> get;
        /// Takes one valid setting. While a slider is dragged, `isFinal` is false.
        std::function<void(const Settings& change, bool isFinal)> set;
    };
    /// Shows the label as a paragraph, or else a text that changes.
    struct Note {
        std::function<std::string()> text;
    };

    /// Becomes the control's object name.
    const char* id;
    const char* label;
    std::variant<Note, Number, Toggle, Text, Position, Choice, List, Actions, SettingList> control;
    /// A row without a condition is always visible.
    std::function<bool()> isVisible{};
    std::string toolTip{};

    static ToolOption note(const char* text, std::function<bool()> isVisible = {})
    {
        return {"", text, Note(), std::move(isVisible)};
    }
};

using ToolOptions = std::vector<ToolOption>;

} // namespace terrane
