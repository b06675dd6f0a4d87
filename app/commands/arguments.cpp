#include "commands/arguments.hpp"

#include <CLI/CLI.hpp>

namespace terrane {

Arguments::Parsed<std::string> Arguments::required(const std::string& name, const std::string& form,
                                                   const std::string& help)
{
    const auto value = std::make_shared<std::string>();
    app_->add_option(name, *value, help)->type_name(form)->required();
    return value;
}

Arguments::Parsed<std::optional<std::string>> Arguments::optional(const std::string& name, const std::string& form,
                                                                  const std::string& help)
{
    const auto value = std::make_shared<std::optional<std::string>>();
    app_->add_option_function<std::string>(
            name, [value](const std::string& text) { *value = text; }, help)
        ->type_name(form);
    return value;
}

Arguments::Parsed<std::string> Arguments::withDefault(const std::string& name, const std::string& form,
                                                      const std::string& initial, const std::string& help)
{
    const auto value = std::make_shared<std::string>(initial);
    app_->add_option(name, *value, help)->type_name(form)->default_str(initial);
    return value;
}

Arguments::Parsed<std::vector<std::string>> Arguments::repeated(const std::string& name, const std::string& form,
                                                                const std::string& help)
{
    const auto values = std::make_shared<std::vector<std::string>>();
    // CLI11's own lists would split a value such as "[a,b]", so this takes one value at a time, and makes room for the
    // next.
    const auto take = [values, name, app = app_](const std::string& text) {
        values->push_back(text);
        app->get_option(name)->clear();
    };
    app_->add_option_function<std::string>(name, take, help)->type_name(form)->trigger_on_parse();
    return values;
}

Arguments::Parsed<bool> Arguments::flag(const std::string& name, const std::string& help)
{
    const auto value = std::make_shared<bool>();
    app_->add_flag_callback(name, [value] { *value = true; }, help);
    return value;
}

Arguments Arguments::subcommand(const std::string& name, const std::string& help)
{
    app_->require_subcommand(1);
    return Arguments(*app_->add_subcommand(name, help));
}

bool Arguments::given() const
{
    return app_->parsed();
}

} // namespace terrane
