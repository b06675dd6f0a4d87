#pragma once

#include "voxel/block_look.hpp"

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace terrane {

/// The blocks to build with. Typing filters them, and Enter takes the first match or else any state typed in full.
class BlockList : public QWidget {
    Q_OBJECT

public:
    explicit BlockList(QWidget* parent = nullptr);

    void setLooks(const BlockLooks& looks);
    Block current() const { return current_; }
    /// Adds it to the list if need be.
    void choose(Block block);

Q_SIGNALS:
    void chosen(terrane::Block block);
    void failed(const terrane::Error& error);

private:
    void insert(int row, Block block);
    void filter();
    void acceptSearch();

    QLineEdit* search_;
    QListWidget* list_;
    BlockLooks looks_;
    std::vector<Block> rows_;
    Block current_;
};

/// "Oak planks" for `minecraft:oak_planks`.
QString displayName(Block block);

} // namespace terrane
