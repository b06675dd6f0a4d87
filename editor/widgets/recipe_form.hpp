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

    /// Lists the generators, and selects none.
    void setGenerators(const GeneratorCatalogue& catalogue);
    void display(const Recipe& recipe);
    RecipeRequest request() const;
    /// Returns the layout, so that other rows can line up with the form's own.
    QFormLayout& form() { return *form_; }

Q_SIGNALS:
    /// The request holds only what the user changed.
    void edited(const terrane::RecipeRequest& request);

private:
    QFormLayout* form_;
    QComboBox* generators_;
    QLabel* description_;
    QLineEdit* seed_;
};

} // namespace terrane
