#pragma once

#include "world/documents.hpp"

#include <boost/json.hpp>

namespace terrane {

/// Describes the settings of a layer or a feature. Its objects, which are stored as lines of text, become a list.
inline boost::json::object describeSettings(const Settings& settings)
{
    boost::json::object object = toPlainJson(settings);
    if (const auto list = settings.find("object"); list != settings.end()) {
        boost::json::array& entries = object["object"].emplace_array();
        for (const ObjectEntry& entry : ObjectEntry::parseList(toText(list->second)))
            entries.push_back(toPlainJson({{"file", entry.name}, {"weight", entry.weight}}));
    }
    return object;
}

} // namespace terrane
