#pragma once

#include "commands/command.hpp"
#include "edit/recipes.hpp"

namespace terrane {

/// Holds the options that `new` and `set` share.
class RecipeOptions {
public:
    explicit RecipeOptions(Arguments arguments)
        : generator_(arguments.optional("--generator", "ID",
                                        "See `terrane plugin list`; ID@N names a version; a new world has terrain")),
          seed_(arguments.optional("--seed", "N|TEXT", "A new world gets a random one")),
          settings_(arguments.repeated("--set", "KEY=VALUE", "One of the generator's settings; repeatable"))
    {
    }

    RecipeRequest request() const { return {*generator_, *seed_, *settings_}; }

private:
    Arguments::Parsed<std::optional<std::string>> generator_, seed_;
    Arguments::Parsed<std::vector<std::string>> settings_;
};

inline boost::json::object describe(const Recipe& recipe)
{
    return {
        {"generator", {{"id", recipe.generator}, {"version", recipe.version}, {"settings", toJson(recipe.settings)}}},
        {"seed", recipe.seed},
        {"height", {recipe.height.min, recipe.height.max}}};
}

} // namespace terrane
