#pragma once

#include "panels/panels.hpp"

namespace terrane {

/// Explains the colours of the field that is draped on the land, in the view's corner.
class FieldLegend : public QWidget {
public:
    explicit FieldLegend(const WindowContext& ui);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legend_;
};

} // namespace terrane
