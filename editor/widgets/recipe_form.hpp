#pragma once

#include "edit/recipes.hpp"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace terrane {

/// Chooses a generator and a seed, for the open world or for a new one.
class RecipeForm : public QWidget {
    Q_OBJECT

public:
    explicit RecipeForm(QWidget* parent = nullptr);

    /// Chooses none of them.
    void offer(const GeneratorCatalogue& catalogue);
    void display(const Recipe& recipe);
    RecipeRequest request() const;
    /// For a dialog to add rows that line up with these.
    QFormLayout& form() { return *form_; }

Q_SIGNALS:
    /// Holds only what the user changed.
    void edited(const terrane::RecipeRequest& request);

private:
    QFormLayout* form_;
    QComboBox* generators_;
    QLabel* description_;
    QLineEdit* seed_;
};

} // namespace terrane
