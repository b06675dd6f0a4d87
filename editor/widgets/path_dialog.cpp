#include "widgets/path_dialog.hpp"

#include "model/qt_text.hpp"

#include <QLineEdit>
#include <QListView>

namespace terrane {
namespace {

/// Qt's own dialog selects folders along a path that is being typed, and may return those in place of the path.
void preferTypedPath(const QFileDialog& dialog)
{
    const auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
    auto* list = dialog.findChild<QListView*>("listView");
    if (field == nullptr || list == nullptr) // The desktop's dialog is in use.
        return;
    QObject::connect(field, &QLineEdit::textChanged, list, [field, list] {
        if (field->isModified())
            list->clearSelection();
    });
}

} // namespace

QFileDialog& askForPath(QWidget* parent, const QString& title, const QString& suggestion,
                        const std::function<void(const std::filesystem::path&)>& use)
{
    auto* dialog = new QFileDialog(parent, title, suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    preferTypedPath(*dialog);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [use](const QString& path) { use(pathFromQt(path)); });
    QMetaObject::invokeMethod(dialog, [dialog] { dialog->open(); }, Qt::QueuedConnection);
    return *dialog;
}

} // namespace terrane
