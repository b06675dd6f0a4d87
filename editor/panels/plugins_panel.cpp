#include "panels/panels.hpp"
#include "widgets/source_log.hpp"

#include <QDesktopServices>

#include <QHeaderView>

#include <QSplitter>
#include <QTreeWidget>
#include <QUrl>

namespace terrane {
namespace {

/// Lists the plugins with their errors in loading, building or running. It opens when a file fails to load or build.
class PluginsPanel : public QSplitter {
public:
    explicit PluginsPanel(const WindowContext& ui);

    QSize sizeHint() const override { return {800, 190}; }

private:
    void showPlugins();
    const EditorModel& model_;
    QTreeWidget* list_;
    QPlainTextEdit* messages_;
    QList<QStringList> shownRows_;
    QStringList failures_;
};

enum Field : std::uint8_t { Name, Kind, State, File };

/// Gathers the panel's content from the loaded plugins, the build reports and the running generator.
class PluginOverview {
public:
    explicit PluginOverview(const EditorModel& model) : builds_(model.projects.builds())
    {
        for (const PluginRecord& record : model.document.plugins().records)
            addPlugin(record, model.document);
        for (const auto& [project, report] : std::exchange(builds_, {}))
            rows.prepend({pathToQt(project.filename()), PluginsPanel::tr("project"), stateOfBuild(report, {}),
                          pathToQt(project)});
    }

    QList<QStringList> rows;
    /// `failures` holds those of the messages that the banner does not show.
    QStringList messages, failures;

private:
    void addPlugin(const PluginRecord& record, const Document& document)
    {
        QString state = PluginsPanel::tr("Ready");
        if (const Recipe& recipe = document.snapshot().state.recipe; record.usable && record.kind == "generator" &&
                                                                     record.id == recipe.generator &&
                                                                     record.version == recipe.version) {
            const std::optional<Error> problem = document.problem();
            state = problem ? PluginsPanel::tr("Failing") : PluginsPanel::tr("In use");
            if (problem)
                messages += sentence(*problem);
        }
        if (record.error) {
            state = record.usable ? PluginsPanel::tr("Last good build") : PluginsPanel::tr("Not loaded");
            fail(QStringLiteral("%1: %2%3")
                     .arg(pathToQt(record.path), toQt(record.error->message),
                          record.usable ? PluginsPanel::tr("\nIts last good build stays in use.") : ""));
        }
        if (const auto build = builds_.extract(record.path.parent_path()))
            state = stateOfBuild(build.mapped(), state);
        rows.append({toQt(record.version > 0 ? std::format("{} {}", record.id, record.version) : record.id),
                     toQt(record.kind), state, pathToQt(record.path)});
    }

    QString stateOfBuild(const BuildReport& report, const QString& otherwise)
    {
        if (report.running)
            return PluginsPanel::tr("Building…");
        if (report.error) {
            fail(sentence(*report.error) + '\n' + toQt(report.output).trimmed());
            return PluginsPanel::tr("Build failed");
        }
        if (!report.output.empty())
            messages += toQt(report.output).trimmed();
        return otherwise;
    }

    void fail(const QString& message)
    {
        if (!failures.contains(message)) {
            failures += message;
            messages += message;
        }
    }

    std::map<std::filesystem::path, BuildReport> builds_;
};

PluginsPanel::PluginsPanel(const WindowContext& ui)
    : model_(ui.model), list_(new QTreeWidget), messages_(new SourceLog(ui.model.projects))
{
    list_->setObjectName("pluginList");
    list_->setHeaderLabels({tr("Plugin"), tr("Kind"), tr("State")});
    list_->setRootIsDecorated(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    messages_->setObjectName("pluginMessages");

    messages_->setPlaceholderText(
        tr("No problems. Plugins reload when their files change. Double-click one to open its folder."));
    addWidget(list_);
    addWidget(messages_);
    setStretchFactor(1, 1);
    setSizes({320, 480});

    connect(list_, &QTreeWidget::itemActivated, this, [](const QTreeWidgetItem* item) {
        const bool isFolder = item->text(Kind) == tr("project");
        QDesktopServices::openUrl(
            QUrl::fromLocalFile(isFolder ? item->text(File) : QFileInfo(item->text(File)).path()));
    });
    connect(&ui.refresh, &RefreshThrottle::due, this, &PluginsPanel::showPlugins);
    connect(&model_.document, &Document::pluginsChanged, this, &PluginsPanel::showPlugins);
    connect(&model_.projects, &PluginProjects::buildsChanged, this, &PluginsPanel::showPlugins);
}

void PluginsPanel::showPlugins()
{
    const PluginOverview found(model_);
    if (std::exchange(shownRows_, found.rows) != found.rows) {
        list_->clear();
        for (const QStringList& row : found.rows)
            (new QTreeWidgetItem(list_, row))->setToolTip(Name, plainToolTip(row[File]));
    }
    if (const QString text = found.messages.join("\n\n"); text != messages_->property("shown")) {
        messages_->setProperty("shown", text);
        messages_->setPlainText(text);
    }
    const QStringList before = std::exchange(failures_, found.failures);
    if (!std::ranges::all_of(failures_, [&](const QString& failure) { return before.contains(failure); })) {
        revealPanelOf(*this);
    }
}

} // namespace

const PanelType pluginsPanel{"plugins", "Plugins", "What is installed, and what failed to load or build",
                             makePanel<PluginsPanel>, PanelGroup::Reports};

} // namespace terrane
