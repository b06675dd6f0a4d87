// The loot tables of containers, from the data in Ersatz77/mcdata. A row has its first release and the first one
// without it, and then the tables.
"1.14- chests/abandoned_mineshaft chests/buried_treasure chests/desert_pyramid chests/end_city_treasure "
"chests/igloo_chest chests/jungle_temple chests/jungle_temple_dispenser chests/nether_bridge chests/pillager_outpost "
"chests/shipwreck_map chests/shipwreck_supply chests/shipwreck_treasure chests/simple_dungeon "
"chests/spawn_bonus_chest chests/stronghold_corridor chests/stronghold_crossing chests/stronghold_library "
"chests/underwater_ruin_big chests/underwater_ruin_small chests/village/village_armorer "
"chests/village/village_butcher chests/village/village_cartographer chests/village/village_desert_house "
"chests/village/village_fisher chests/village/village_fletcher chests/village/village_mason "
"chests/village/village_plains_house chests/village/village_savanna_house chests/village/village_shepherd "
"chests/village/village_snowy_house chests/village/village_taiga_house chests/village/village_tannery "
"chests/village/village_temple chests/village/village_toolsmith chests/village/village_weaponsmith "
"chests/woodland_mansion",
"1.16- chests/bastion_bridge chests/bastion_hoglin_stable chests/bastion_other chests/bastion_treasure "
"chests/ruined_portal",
"1.19- chests/ancient_city chests/ancient_city_ice_box",
"1.21- chests/trial_chambers/corridor chests/trial_chambers/entrance chests/trial_chambers/intersection "
"chests/trial_chambers/intersection_barrel chests/trial_chambers/reward chests/trial_chambers/reward_common "
"chests/trial_chambers/reward_ominous chests/trial_chambers/reward_ominous_common "
"chests/trial_chambers/reward_ominous_rare chests/trial_chambers/reward_ominous_unique "
"chests/trial_chambers/reward_rare chests/trial_chambers/reward_unique chests/trial_chambers/supply "
"dispensers/trial_chambers/chamber dispensers/trial_chambers/corridor dispensers/trial_chambers/water "
"pots/trial_chambers/corridor",
"26.3- chests/abandoned_camp_common_chest chests/abandoned_camp_secret_chest",
