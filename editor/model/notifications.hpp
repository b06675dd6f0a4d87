#pragma once

#include "base/text.hpp"
#include "model/qt_text.hpp"

#include <QObject>

namespace terrane {

/// Carries plain-text messages to the user. Any thread may send one, and the signals come on the UI thread.
class Notifications : public QObject {
    Q_OBJECT

public:
    void fail(const Error& error)
    {
        QMetaObject::invokeMethod(this, [=, this] { Q_EMIT failed(error); });
    }
    void warn(const QString& text)
    {
        QMetaObject::invokeMethod(this, [=, this] { Q_EMIT warned(text); });
    }
    /// Takes back a warning whose cause is gone.
    void withdraw(const QString& text)
    {
        QMetaObject::invokeMethod(this, [=, this] { Q_EMIT withdrawn(text); });
    }
    /// Reports a success that the user would not otherwise see.
    void inform(const QString& text)
    {
        QMetaObject::invokeMethod(this, [=, this] { Q_EMIT informed(text); });
    }

    /// Reports finished work, as a warning if there are any.
    void reportDone(const std::string& done, const std::vector<std::string>& warnings = {})
    {
        if (warnings.empty())
            inform(toQt(done));
        else
            warn(toQt(std::format("{}, but {}.", done, joined(warnings, "; "))));
    }

Q_SIGNALS:
    void failed(const terrane::Error& error);
    void warned(const QString& text);
    void withdrawn(const QString& text);
    void informed(const QString& text);
};

} // namespace terrane
