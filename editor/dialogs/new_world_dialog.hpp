#pragma once

#include "panels/recipe_form.hpp"

#include <QDialog>

namespace terrane {

class NewWorldDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewWorldDialog(const GeneratorCatalogue& catalogue, QWidget* parent = nullptr);

    std::filesystem::path folder() const;
    RecipeRequest request() const { return recipe_->request(); }

private:
    /// Why the name will not do, or nothing.
    QString objection() const;

    QLineEdit* name_;
    QLineEdit* location_;
    RecipeForm* recipe_;
};

} // namespace terrane
