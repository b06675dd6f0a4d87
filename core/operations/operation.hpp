#pragma once

#include "edit/landscaping.hpp"
#include "edit/mask.hpp"

#include <variant>

namespace terrane {

/// Asks for items in a container. Without a slot, they fill the next empty ones.
struct ItemRequest {
    std::optional<int> slot;
    std::string item;
    int count = 1;
};

/// Declares one argument of an operation.
struct Parameter {
    /// The comments give the C++ type of each one's value in `OperationArguments`.
    enum class Type : std::uint8_t {
        Flag,      // bool
        Integer,   // int
        Number,    // double
        Text,      // std::string
        Texts,     // std::vector<std::string>
        Direction, // int, an index into `directionNames`
        Place,     // glm::ivec2
        Places,    // std::vector<glm::ivec2>
        Voxel,     // glm::ivec3
        Box,       // Box
        Block,     // Block
        Mix,       // Mix
        Filter,    // BlockFilter
        Items,     // std::vector<ItemRequest>
        Where,     // std::shared_ptr<const MaskExpression>
        Objects,   // std::string, as `ObjectEntry::textOf` writes it
    };
    enum class Presence : std::uint8_t { Required, Optional };

    std::string name;
    Type type;
    Presence presence;
    /// Stands for the value in a command's help. A parameter without one is positional there, unless it is a flag.
    std::string placeholder;
    std::string help;
    /// Bounds an integer or a number.
    double minimum = 0, maximum = 0;
    /// The help shows this as the default.
    std::string defaultText{};
};

class OperationArguments {
public:
    using Value =
        std::variant<bool, int, double, std::string, std::vector<std::string>, glm::ivec2, std::vector<glm::ivec2>,
                     glm::ivec3, Box, Block, Mix, BlockFilter, Mask, std::vector<ItemRequest>,
                     std::shared_ptr<const MaskExpression>, Settings, std::vector<Segment>>;

    OperationArguments(std::initializer_list<std::pair<const std::string, Value>> values = {}) : values_(values) {}

    void set(const std::string& name, Value value) { values_.insert_or_assign(name, std::move(value)); }

    /// Sets `at` and `through` to a feature's points, of which there must be at least one.
    void setPoints(std::span<const glm::ivec2> points)
    {
        set("at", points.front());
        set("through", std::vector(points.begin() + 1, points.end()));
    }

    bool has(std::string_view name) const { return values_.contains(name); }
    /// Calls `visit(name, value)` for each.
    void forEach(const auto& visit) const
    {
        for (const auto& entry : values_)
            std::visit([&](const auto& value) { visit(entry.first, value); }, entry.second);
    }

    template <class Type>
    std::optional<Type> find(std::string_view name) const
    {
        const auto found = values_.find(name);
        if (found == values_.end())
            return std::nullopt;
        precondition(std::holds_alternative<Type>(found->second));
        return std::get<Type>(found->second);
    }

    template <class Type>
    Type get(std::string_view name) const
    {
        std::optional<Type> value = find<Type>(name);
        if (!value)
            throw Exception(internalError(std::format("an operation lacks its argument {}", name)));
        return *std::move(value);
    }

    template <class Type>
    Type valueOr(std::string_view name, Type fallback = {}) const
    {
        return find<Type>(name).value_or(std::move(fallback));
    }

private:
    std::map<std::string, Value, std::less<>> values_;
};

/// One thing that a user can do to a world, as one undo step. Commands, menus and the history all take it from here.
struct Operation {
    /// An edit goes to the layer that the argument `layer` names, and also takes the editor's `mask`.
    using MakeEdit = std::function<Edit(const OperationArguments&)>;
    using Write = std::function<void(Action&, const EditContext&, const OperationArguments&)>;

    /// The part before the dot names the command, and the rest its subcommand. A menu's action has the same id.
    std::string id;
    /// Names the step in the history.
    std::string label;
    std::string help;
    std::vector<Parameter> parameters;
    std::variant<MakeEdit, Write> body;
    /// Says whether it needs the generator's land. If not, a command does not start the generator.
    std::function<bool(const OperationArguments&)> readsLand = [](const OperationArguments&) { return true; };
    /// Its command also reports what the block at `at` holds afterwards.
    bool showsContents = false;
    /// If set, this names the step instead of `label`.
    std::function<const char*(const OperationArguments&)> labelFor{};

    /// Only for an operation whose body is a `MakeEdit`.
    Edit makeEdit(const OperationArguments& arguments) const;
    Result<Change> run(const EditContext& context, const OperationArguments& arguments) const;
    /// Returns the landscape that `run` would leave, or throws. Only for an operation on features or on layers'
    /// settings.
    std::shared_ptr<const Landscape> preview(const EditContext& context, const OperationArguments& arguments) const;
};

std::span<const Operation> operations();
/// The id must be one of the list's.
const Operation& operationNamed(std::string_view id);

// Each file beside this one defines a group, and `operations` lists the groups.
std::vector<Operation> boxOperations();
std::vector<Operation> blockOperations();
std::vector<Operation> featureOperations();
std::vector<Operation> layerOperations();

Parameter boxParameter();
Parameter layerParameter(std::string help = "Instead of the top visible layer");

} // namespace terrane
