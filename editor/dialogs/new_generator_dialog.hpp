#pragma once

#include "document.hpp"

#include <QDialog>

namespace terrane {

/// Asks for an id and a language, and has the document make the generator and switch to it.
class NewGeneratorDialog : public QDialog {
    Q_OBJECT

public:
    NewGeneratorDialog(Document& document, QWidget* parent);
};

} // namespace terrane
