#include "dialogs/script_dialog.hpp"

#include "dialogs/form_dialog.hpp"
#include "widgets/settings_form.hpp"

#include <QLabel>

namespace terrane {

void ScriptRunner::start(const std::filesystem::path& file)
{
    model_.projects.noteScript(file);
    const Plugins& all = model_.document.plugins();
    describing_.start([this, file, plugins = Plugins{{}, {}, {}, all.paths, {}, all.loaders, all.limits}](
                          const std::stop_token& stop) {
        return [this, file, description = describeScript(plugins, file, stop)] {
            if (description)
                ask(file, *description);
            else
                model_.notifications.fail(description.error());
        };
    });
}

void ScriptRunner::ask(const std::filesystem::path& file, const ScriptDescription& description)
{
    const auto values = std::make_shared<Settings>(defaultsOf(description.settings));
    for (const SettingSpec& spec : description.settings)
        if (const auto before = values_[file].find(spec.key); before != values_[file].end())
            (*values)[spec.key] = spec.nearest(before->second);

    auto* dialog = new FormDialog(inWindow_.window(), toQt(titleOfScript(file)), tr("Run"));
    dialog->setObjectName("scriptDialog");
    auto* about = new QLabel(description.text.empty() ? tr("A run is one undo step.") : toQt(description.text));
    about->setTextFormat(Qt::PlainText);
    about->setWordWrap(true);
    dialog->form().addRow(about);
    auto* form = new SettingsForm(dialog->form(), model_.editing);
    form->display(description.settings, *values);
    const auto mistakes = std::make_shared<std::map<std::string, Error>>();
    connect(form, &SettingsForm::edited, dialog, [=](const SettingSpec& spec, const std::string& text) {
        mistakes->erase(spec.key);
        if (const Result<SettingValue> value = spec.parse(text))
            (*values)[spec.key] = *value;
        else
            mistakes->emplace(spec.key, value.error());
        if (mistakes->empty())
            form->display(description.settings, *values);
        dialog->validate();
    });
    connect(dialog, &QDialog::accepted, this, [this, file, values] {
        values_[last_ = file] = *values;
        runAgain();
    });
    connect(&model_.document, &Document::aboutToClose, dialog, &QDialog::reject);
    dialog->start([mistakes] {
        if (!mistakes->empty())
            throw Exception(mistakes->begin()->second);
    });
}

void ScriptRunner::runAgain()
{
    model_.projects.noteScript(last_);
    ScriptRequest request{last_, {}, model_.editing.selection()};
    for (const auto& [key, value] : values_[last_])
        request.arguments.push_back(key + '=' + toText(value));
    const Plugins& all = model_.document.plugins();
    model_.document.submit(
        [request, plugins = Plugins{{}, {}, {}, all.paths, {}, all.loaders, all.limits}, printed = model_.printed,
         &notifications = model_.notifications](const EditContext& context) {
            Result<Change> change = runScript(context, plugins, request);
            if (change && !change->isNewStep)
                notifications.inform(tr("The script changed nothing"));
            if (!change && change.error().code != ErrorCode::Cancelled)
                printed->add(change.error().message);
            return change;
        },
        titleOfScript(last_));
    Q_EMIT started();
}

} // namespace terrane
