#pragma once

#include "generate/generator_type.hpp"

#include <QStringList>

namespace terrane {

/// One generator's named sets of settings. They belong to the user, and serve every world.
class Presets {
public:
    explicit Presets(const GeneratorType& type);

    QStringList names() const;
    /// Returns the settings, fitted to this build of the generator. An unknown name gives the defaults.
    Settings load(const QString& name) const;
    void save(const QString& name, const Settings& settings) const;
    void remove(const QString& name) const;

private:
    const GeneratorType& type_;
    QString key_;
};

} // namespace terrane
