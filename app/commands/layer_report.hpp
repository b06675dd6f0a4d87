#pragma once

#include "world/documents.hpp"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

namespace terrane {

inline boost::json::array describe(const Layers& layers)
{
    boost::json::array array;
    for (const Layer& layer : layers)
        array.push_back(boost::json::object{{"name", layer.name}, {"visible", layer.visible}});
    return array;
}

inline std::string labelOf(const Layer& layer)
{
    return layer.visible ? layer.name : layer.name + " (hidden)";
}

} // namespace terrane
