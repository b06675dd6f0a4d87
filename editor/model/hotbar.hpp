#pragma once

#include "model/editing.hpp"

namespace terrane {

/// Nine blocks or mixes that are kept at hand, in every world. The chosen slot holds what the tools build with.
class Hotbar : public QObject {
    Q_OBJECT

public:
    static constexpr int size = 9;

    explicit Hotbar(Editing& editing);

    /// Returns the text of a slot's mix.
    const QString& mixIn(int slot) const { return mixes_[slot]; }
    int chosen() const { return chosen_; }
    /// Also takes up the Place tool, unless the present tool builds with blocks.
    void choose(int slot);
    /// Chooses a later or an earlier slot, and leaves the tool as it is.
    void scroll(int steps);

Q_SIGNALS:
    void changed();

private:
    void hold(int slot);
    void followHand();
    void store();

    Editing& editing_;
    QStringList mixes_;
    int chosen_ = 0;
    std::string hand_;
};

} // namespace terrane
