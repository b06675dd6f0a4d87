#include "model/presets.hpp"

#include "model/qt_text.hpp"

#include <QSettings>

namespace terrane {

// All of a generator's presets are stored as one value, since QSettings would take a slash in a name for a group.
Presets::Presets(const GeneratorType& type) : type_(type), key_("presets/" + toQt(type.plugin.id)) {}

QStringList Presets::names() const
{
    return QSettings().value(key_).toMap().keys();
}

Settings Presets::load(const QString& name) const
{
    Recipe recipe;
    const QVariantMap stored = QSettings().value(key_).toMap().value(name).toMap();
    for (const auto& [key, text] : stored.asKeyValueRange())
        recipe.settings[key.toStdString()] = text.toByteArray().toStdString();
    return type_.fit(recipe).settings;
}

void Presets::save(const QString& name, const Settings& settings) const
{
    QVariantMap stored;
    for (const auto& [key, value] : settings)
        stored[toQt(key)] = QByteArray::fromStdString(toText(value));
    QVariantMap all = QSettings().value(key_).toMap();
    all[name] = stored;
    QSettings().setValue(key_, all);
}

void Presets::remove(const QString& name) const
{
    QVariantMap all = QSettings().value(key_).toMap();
    all.remove(name);
    QSettings().setValue(key_, all);
}

} // namespace terrane
