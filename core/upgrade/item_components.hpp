// An item's particulars: free tags before 1.20.5, and components since. Items and texts inside them are not converted.
#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// These two take and give the components of 1.20.5. `item` is its name without a namespace.
nbt::Value componentsOfTag(nbt::Value tag, std::string_view item, Conversion& conversion);
nbt::Value tagOfComponents(nbt::Value components, Conversion& conversion);

/// Converts between the forms that components have had since.
void convertComponents(nbt::Value& components, const Conversion& conversion);

/// These two are between the `SkullOwner` and the `profile` of a head, as an item or as a block.
nbt::Value profileOfOwner(const nbt::Value& owner);
nbt::Value ownerOfProfile(const nbt::Value& profile);

} // namespace terrane
