#pragma once

#include "base/result.hpp"

#include <QDir>
#include <QString>

#include <filesystem>

namespace terrane {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text);
}
inline QString pathToQt(const std::filesystem::path& path)
{
    return QFile::decodeName(path.string().c_str());
}
inline std::filesystem::path pathFromQt(const QString& path)
{
    return std::filesystem::path(QFile::encodeName(path).toStdString()).make_preferred();
}

/// Capitalises and ends a message. Show the result as plain text, since it may quote users, worlds and plugins.
inline QString sentence(const std::string& message)
{
    const QString text = toQt(message);
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith('?') ? "" : ".");
}
inline QString sentence(const Error& error)
{
    return sentence(error.message);
}

/// Escapes text for a menu, which would take an ampersand for a mnemonic and a tab for the start of a shortcut.
inline QString plainMenuText(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

/// Escapes text for a tooltip, which would otherwise interpret markup.
inline QString plainToolTip(const QString& text)
{
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

} // namespace terrane
