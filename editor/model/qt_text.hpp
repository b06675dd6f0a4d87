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
    return QFile::decodeName(path.c_str());
}
inline std::filesystem::path pathFromQt(const QString& path)
{
    return QFile::encodeName(path).toStdString();
}

/// An error as a sentence. Show it as plain text: it quotes users, worlds and plugins.
inline QString sentence(const Error& error)
{
    const QString text = toQt(error.message);
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith('?') ? "" : ".");
}

/// For menus, which take an ampersand for a mnemonic and a tab for the start of a shortcut.
inline QString plainMenuText(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

/// For tooltips, which take anything that looks like markup for markup.
inline QString plainToolTip(const QString& text)
{
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

} // namespace terrane
