// An item's data is a free-form tag before 1.20.5, and components since. Nested items and texts are not converted here.
#pragma once

#include "upgrade/conversion.hpp"

namespace terrane {

/// These functions convert between a tag and the components of 1.20.5. `item` is a name without a namespace.
nbt::Value componentsOfTag(nbt::Value tag, std::string_view item, Conversion& conversion);
nbt::Value tagOfComponents(nbt::Value components, Conversion& conversion);

/// Converts between the forms that components have had since 1.20.5.
void convertComponents(nbt::Value& components, const Conversion& conversion);

/// These functions convert between the `SkullOwner` and the `profile` of a head, as an item or as a block.
nbt::Value profileOfOwner(const nbt::Value& owner);
nbt::Value ownerOfProfile(const nbt::Value& profile);

} // namespace terrane
