#include "widgets/source_log.hpp"

#include <QFontDatabase>
#include <QMouseEvent>
#include <QSyntaxHighlighter>

namespace terrane {
namespace {

class SourcePlaceUnderliner : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override
    {
        QTextCharFormat link;
        link.setFontUnderline(true);
        for (const QRegularExpressionMatch& match : sourcePlacePattern().globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), link);
    }
};

} // namespace

SourceLog::SourceLog(PluginProjects& projects) : projects_(projects)
{
    setReadOnly(true);
    setMouseTracking(true);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    new SourcePlaceUnderliner(document());
}

QString SourceLog::linkAt(QPoint point) const
{
    const QTextCursor cursor = cursorForPosition(point);
    if (!cursorRect(cursor).adjusted(-12, 0, 12, 0).contains(point))
        return {};
    const QString line = cursor.block().text();
    qsizetype start = 0;
    for (const QRegularExpressionMatch& match : sourcePlacePattern().globalMatch(line)) {
        if (cursor.positionInBlock() >= match.capturedStart() && cursor.positionInBlock() <= match.capturedEnd())
            return line.mid(start, match.capturedEnd() - start);
        start = match.capturedEnd();
    }
    return {};
}

void SourceLog::mouseMoveEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseMoveEvent(event);
    viewport()->setCursor(linkAt(event->pos()).isEmpty() ? Qt::IBeamCursor : Qt::PointingHandCursor);
}

void SourceLog::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection())
        projects_.openSourceIn(linkAt(event->pos()));
}

} // namespace terrane
