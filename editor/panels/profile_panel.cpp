#include "inspect/generator_profile.hpp"
#include "panels/panels.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace terrane {
namespace {

/// Measures where the generator's time goes, when asked to.
class ProfilePanel : public QWidget {
public:
    explicit ProfilePanel(const WindowContext& ui) : model_(ui.model)
    {
        summary_->setObjectName("profileSummary");
        summary_->setTextFormat(Qt::PlainText);
        summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        list_->setObjectName("profile");
        list_->setHeaderLabels({tr("Share"), QString(), tr("Function or zone")});
        list_->setRootIsDecorated(false);
        list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        auto* row = new QHBoxLayout;
        for (const auto& [name, text, step] :
             {std::tuple("profileNear", tr("Profile Near Land"), 1), {"profileFar", tr("Profile Far Land"), 16}}) {
            auto* button = new QPushButton(text);
            button->setObjectName(name);
            button->setFocusPolicy(Qt::TabFocus);
            connect(button, &QPushButton::clicked, this, [this, chosen = step] { measure(chosen); });
            row->addWidget(button);
            ui.actions.addButton(tr("Profile"), {QString("generator.") + name, text}, *button);
        }
        row->addWidget(summary_, 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 0, 4, 4);
        layout->addLayout(row);
        layout->addWidget(list_);
        connect(list_, &QTreeWidget::itemActivated, this,
                [this](const QTreeWidgetItem* item) { model_.projects.openSourceIn(item->text(2)); });
    }

    QSize sizeHint() const override { return {800, 220}; }

private:
    void measure(int step)
    {
        if (!model_.document.isOpen())
            return;
        summary_->setText(tr("Measuring…"));
        const Recipe& recipe = model_.document.snapshot().generator->recipe();
        measuring_.start([this, step, recipe,
                          type = model_.document.plugins().generators.forRecipe(recipe)](const std::stop_token& stop) {
            constexpr double seconds = 3;
            return [this, profile = attempt([&] {
                              return GeneratorProfile::of(type ? *type : throw Exception(type.error()), recipe, step,
                                                          seconds, {.stop = stop});
                          })] { display(profile); };
        });
    }

    void display(const Result<GeneratorProfile>& profile)
    {
        list_->clear();
        summary_->setText(profile ? tr("%1 tiles/s on one thread").arg(qRound(profile->tilesPerSecond))
                                  : sentence(profile.error()));
        for (const auto& [name, share] : profile.value_or(GeneratorProfile()).functions) {
            auto* item = new QTreeWidgetItem(
                list_, {tr("%1 %").arg(100 * share, 0, 'f', 1), QString(qRound(30 * share), u'█'), toQt(name)});
            item->setTextAlignment(0, Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(1, palette().highlight());
        }
    }

    EditorModel& model_;
    QLabel* summary_ = new QLabel(tr("It takes three seconds."));
    QTreeWidget* list_ = new QTreeWidget;
    LatestOnlyTask measuring_{model_.document.executor()};
};

} // namespace

const PanelType profilePanel{"profile", "Profile", "Where the generator's time goes", makePanel<ProfilePanel>,
                             PanelGroup::Reports};

} // namespace terrane
