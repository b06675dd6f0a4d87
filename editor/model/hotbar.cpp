#include "model/hotbar.hpp"

#include <QSettings>

namespace terrane {

Hotbar::Hotbar(Editing& editing)
    : editing_(editing), mixes_(QSettings().value("hotbar/mixes").toStringList()), hand_(editing.options().blocks)
{
    if (mixes_.size() != size)
        mixes_ = {toQt(hand_),  "stone_bricks", "cobblestone", "oak_planks", "oak_log",
                  "oak_stairs", "glass",        "torch",       "water"};
    chosen_ = std::clamp(QSettings().value("hotbar/chosen").toInt(), 0, size - 1);
    connect(&editing.document(), &Document::opened, this, [this] { hold(chosen_); });
    connect(&editing, &Editing::changed, this, &Hotbar::followHand);
}

void Hotbar::choose(int slot)
{
    hold(slot);
    editing_.use(&Toolbox::takeUpBlocks);
}

void Hotbar::scroll(int steps)
{
    hold(((chosen_ + steps) % size + size) % size);
}

void Hotbar::hold(int slot)
{
    chosen_ = slot;
    editing_.change([this](ToolContext& context) { hand_ = context.options.blocks = mixes_[chosen_].toStdString(); });
    store();
}

/// As in the game, a block that is in the bar already is chosen there, and any other takes the chosen slot.
void Hotbar::followHand()
{
    const ToolContext& tools = editing_.toolbox().context();
    if (std::exchange(hand_, tools.options.blocks) == tools.options.blocks)
        return;
    const Result<Mix> held = attempt([&] { return tools.mix(); });
    if (!held)
        return;
    const auto same = std::ranges::find(mixes_, held->text(), [](const QString& text) {
        return Mix::parse(text.toStdString(), anyBlock).transform(&Mix::text).value_or("");
    });
    if (same == mixes_.end())
        mixes_[chosen_] = toQt(hand_);
    else
        chosen_ = static_cast<int>(same - mixes_.begin());
    store();
}

void Hotbar::store()
{
    QSettings().setValue("hotbar/mixes", mixes_);
    QSettings().setValue("hotbar/chosen", chosen_);
    Q_EMIT changed();
}

} // namespace terrane
