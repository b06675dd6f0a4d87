// The facts are from the game's reports in Ersatz77/mcdata, and the shapes from PrismarineJS's minecraft-data, which is
// under the MIT licence. A row has its first release and the first one without it; cube, part, or loose for what a
// placed block replaces; the block entity; the properties, with a star before each default; and after a colon the
// blocks. Experiments count from the release that turned them on.
"1.13- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : acacia_button birch_button"
" dark_oak_button jungle_button lever oak_button spruce_button stone_button",
"1.13- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": acacia_door birch_door dark_oak_door iron_door jungle_door oak_door spruce_door",
"1.13- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"acacia_fence birch_fence black_stained_glass_pane blue_stained_glass_pane brown_stained_glass_pane "
"cyan_stained_glass_pane dark_oak_fence glass_pane gray_stained_glass_pane green_stained_glass_pane iron_bars "
"jungle_fence light_blue_stained_glass_pane light_gray_stained_glass_pane lime_stained_glass_pane "
"magenta_stained_glass_pane nether_brick_fence oak_fence orange_stained_glass_pane pink_stained_glass_pane "
"purple_stained_glass_pane red_stained_glass_pane spruce_fence white_stained_glass_pane yellow_stained_glass_pane",
"1.13- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"acacia_fence_gate birch_fence_gate dark_oak_fence_gate jungle_fence_gate oak_fence_gate spruce_fence_gate",
"1.13-1.19 cube - distance=1|2|3|4|5|6|*7 persistent=*false|true : acacia_leaves birch_leaves dark_oak_leaves "
"jungle_leaves oak_leaves spruce_leaves",
"1.13- cube - axis=x|*y|z : acacia_log acacia_wood birch_log birch_wood bone_block dark_oak_log dark_oak_wood "
"hay_block jungle_log jungle_wood oak_log oak_wood purpur_pillar quartz_pillar spruce_log spruce_wood "
"stripped_acacia_log stripped_acacia_wood stripped_birch_log stripped_birch_wood stripped_dark_oak_log "
"stripped_dark_oak_wood stripped_jungle_log stripped_jungle_wood stripped_oak_log stripped_oak_wood "
"stripped_spruce_log stripped_spruce_wood",
"1.13- cube - : acacia_planks andesite bedrock birch_planks black_concrete black_concrete_powder black_stained_glass "
"black_terracotta black_wool blue_concrete blue_concrete_powder blue_ice blue_stained_glass blue_terracotta blue_wool"
" bookshelf brain_coral_block bricks brown_concrete brown_concrete_powder brown_stained_glass brown_terracotta "
"brown_wool bubble_coral_block chiseled_quartz_block chiseled_red_sandstone chiseled_sandstone chiseled_stone_bricks "
"clay coal_block coal_ore coarse_dirt cobblestone cracked_stone_bricks crafting_table cut_red_sandstone cut_sandstone"
" cyan_concrete cyan_concrete_powder cyan_stained_glass cyan_terracotta cyan_wool dark_oak_planks dark_prismarine "
"dead_brain_coral_block dead_bubble_coral_block dead_fire_coral_block dead_horn_coral_block dead_tube_coral_block "
"diamond_block diamond_ore diorite dirt dried_kelp_block emerald_block emerald_ore end_stone end_stone_bricks "
"fire_coral_block glass glowstone gold_block gold_ore granite gravel gray_concrete gray_concrete_powder "
"gray_stained_glass gray_terracotta gray_wool green_concrete green_concrete_powder green_stained_glass "
"green_terracotta green_wool horn_coral_block ice infested_chiseled_stone_bricks infested_cobblestone "
"infested_cracked_stone_bricks infested_mossy_stone_bricks infested_stone infested_stone_bricks iron_block iron_ore "
"jungle_planks lapis_block lapis_ore light_blue_concrete light_blue_concrete_powder light_blue_stained_glass "
"light_blue_terracotta light_blue_wool light_gray_concrete light_gray_concrete_powder light_gray_stained_glass "
"light_gray_terracotta light_gray_wool lime_concrete lime_concrete_powder lime_stained_glass lime_terracotta "
"lime_wool magenta_concrete magenta_concrete_powder magenta_stained_glass magenta_terracotta magenta_wool magma_block"
" melon mossy_cobblestone mossy_stone_bricks nether_bricks nether_quartz_ore nether_wart_block netherrack oak_planks "
"obsidian orange_concrete orange_concrete_powder orange_stained_glass orange_terracotta orange_wool packed_ice "
"pink_concrete pink_concrete_powder pink_stained_glass pink_terracotta pink_wool polished_andesite polished_diorite "
"polished_granite prismarine prismarine_bricks pumpkin purple_concrete purple_concrete_powder purple_stained_glass "
"purple_terracotta purple_wool purpur_block quartz_block red_concrete red_concrete_powder red_nether_bricks red_sand "
"red_sandstone red_stained_glass red_terracotta red_wool redstone_block sand sandstone sea_lantern slime_block "
"smooth_quartz smooth_red_sandstone smooth_sandstone smooth_stone snow_block soul_sand sponge spruce_planks stone "
"stone_bricks terracotta tube_coral_block wet_sponge white_concrete white_concrete_powder white_stained_glass "
"white_terracotta white_wool yellow_concrete yellow_concrete_powder yellow_stained_glass yellow_terracotta "
"yellow_wool",
"1.13- part - powered=*false|true : acacia_pressure_plate birch_pressure_plate dark_oak_pressure_plate "
"jungle_pressure_plate oak_pressure_plate spruce_pressure_plate stone_pressure_plate",
"1.13- part - stage=*0|1 : acacia_sapling birch_sapling dark_oak_sapling jungle_sapling oak_sapling spruce_sapling",
"1.13- part - type=top|*bottom|double waterlogged=*false|true : acacia_slab birch_slab brick_slab cobblestone_slab "
"dark_oak_slab dark_prismarine_slab jungle_slab nether_brick_slab oak_slab petrified_oak_slab prismarine_brick_slab "
"prismarine_slab purpur_slab quartz_slab red_sandstone_slab sandstone_slab spruce_slab stone_brick_slab stone_slab",
"1.13- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : acacia_stairs birch_stairs "
"brick_stairs cobblestone_stairs dark_oak_stairs dark_prismarine_stairs jungle_stairs nether_brick_stairs oak_stairs "
"prismarine_brick_stairs prismarine_stairs purpur_stairs quartz_stairs red_sandstone_stairs sandstone_stairs "
"spruce_stairs stone_brick_stairs",
"1.13- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : acacia_trapdoor birch_trapdoor dark_oak_trapdoor iron_trapdoor jungle_trapdoor "
"oak_trapdoor spruce_trapdoor",
"1.13-1.17 part - powered=*false|true "
"shape=*north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south : activator_rail "
"detector_rail powered_rail",
"1.13- loose - : air cave_air dead_bush fern seagrass structure_void void_air",
"1.13- part - : allium azure_bluet black_carpet blue_carpet blue_orchid brown_carpet brown_mushroom cobweb "
"cyan_carpet dandelion dragon_egg flower_pot gray_carpet green_carpet kelp_plant light_blue_carpet light_gray_carpet "
"lily_pad lime_carpet magenta_carpet orange_carpet orange_tulip oxeye_daisy pink_carpet pink_tulip poppy "
"potted_acacia_sapling potted_allium potted_azure_bluet potted_birch_sapling potted_blue_orchid potted_brown_mushroom"
" potted_cactus potted_dandelion potted_dark_oak_sapling potted_dead_bush potted_fern potted_jungle_sapling "
"potted_oak_sapling potted_orange_tulip potted_oxeye_daisy potted_pink_tulip potted_poppy potted_red_mushroom "
"potted_red_tulip potted_spruce_sapling potted_white_tulip purple_carpet red_carpet red_mushroom red_tulip torch "
"white_carpet white_tulip yellow_carpet",
"1.13- part - facing=*north|east|south|west : anvil attached_melon_stem attached_pumpkin_stem chipped_anvil "
"damaged_anvil wall_torch",
"1.13-1.20.2 cube - : barrier",
"1.13- cube beacon : beacon",
"1.13- part - age=*0|1|2|3 : beetroots nether_wart",
"1.13-26.1 part banner rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : black_banner blue_banner brown_banner "
"cyan_banner gray_banner green_banner light_blue_banner light_gray_banner lime_banner magenta_banner orange_banner "
"pink_banner purple_banner red_banner white_banner yellow_banner",
"1.13-26.2 part bed facing=*north|east|south|west occupied=*false|true part=head|*foot : black_bed blue_bed brown_bed"
" cyan_bed gray_bed green_bed light_blue_bed light_gray_bed lime_bed magenta_bed orange_bed pink_bed purple_bed "
"red_bed white_bed yellow_bed",
"1.13- cube - facing=*north|east|south|west : black_glazed_terracotta blue_glazed_terracotta brown_glazed_terracotta "
"carved_pumpkin cyan_glazed_terracotta gray_glazed_terracotta green_glazed_terracotta jack_o_lantern "
"light_blue_glazed_terracotta light_gray_glazed_terracotta lime_glazed_terracotta magenta_glazed_terracotta "
"orange_glazed_terracotta pink_glazed_terracotta purple_glazed_terracotta red_glazed_terracotta "
"white_glazed_terracotta yellow_glazed_terracotta",
"1.13- cube shulker_box facing=north|east|south|west|*up|down : black_shulker_box blue_shulker_box brown_shulker_box "
"cyan_shulker_box gray_shulker_box green_shulker_box light_blue_shulker_box light_gray_shulker_box lime_shulker_box "
"magenta_shulker_box orange_shulker_box pink_shulker_box purple_shulker_box red_shulker_box shulker_box "
"white_shulker_box yellow_shulker_box",
"1.13- part banner facing=*north|east|south|west : black_wall_banner blue_wall_banner brown_wall_banner "
"cyan_wall_banner gray_wall_banner green_wall_banner light_blue_wall_banner light_gray_wall_banner lime_wall_banner "
"magenta_wall_banner orange_wall_banner pink_wall_banner purple_wall_banner red_wall_banner white_wall_banner "
"yellow_wall_banner",
"1.13-1.13.1 part - : brain_coral bubble_coral fire_coral horn_coral tube_coral",
"1.13- part - waterlogged=false|*true : brain_coral_fan bubble_coral_fan dead_brain_coral_fan dead_bubble_coral_fan "
"dead_fire_coral_fan dead_horn_coral_fan dead_tube_coral_fan fire_coral_fan horn_coral_fan tube_coral_fan",
"1.13- part - facing=*north|east|south|west waterlogged=false|*true : brain_coral_wall_fan bubble_coral_wall_fan "
"dead_brain_coral_wall_fan dead_bubble_coral_wall_fan dead_fire_coral_wall_fan dead_horn_coral_wall_fan "
"dead_tube_coral_wall_fan fire_coral_wall_fan horn_coral_wall_fan tube_coral_wall_fan",
"1.13- part brewing_stand has_bottle_0=*false|true has_bottle_1=*false|true has_bottle_2=*false|true : brewing_stand",
"1.13- cube - down=false|*true east=false|*true north=false|*true south=false|*true up=false|*true west=false|*true :"
" brown_mushroom_block mushroom_stem red_mushroom_block",
"1.13- loose - drag=false|*true : bubble_column",
"1.13- part - age=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : cactus sugar_cane",
"1.13- part - bites=*0|1|2|3|4|5|6 : cake",
"1.13- part - age=*0|1|2|3|4|5|6|7 : carrots melon_stem potatoes pumpkin_stem wheat",
"1.13-1.17 part - level=*0|1|2|3 : cauldron",
"1.13- cube command_block conditional=*false|true facing=*north|east|south|west|up|down : chain_command_block "
"command_block repeating_command_block",
"1.13- part chest facing=*north|east|south|west type=*single|left|right waterlogged=*false|true : chest",
"1.13- cube - age=*0|1|2|3|4|5 : chorus_flower",
"1.13- part - down=*false|true east=*false|true north=*false|true south=*false|true up=*false|true west=*false|true :"
" chorus_plant",
"1.13-1.16 part - east=*false|true north=*false|true south=*false|true up=false|*true waterlogged=*false|true "
"west=*false|true : cobblestone_wall mossy_cobblestone_wall",
"1.13- part - age=*0|1|2 facing=*north|east|south|west : cocoa",
"1.13- part comparator facing=*north|east|south|west mode=*compare|subtract powered=*false|true : comparator",
"1.13-1.13.1 part conduit : conduit",
"1.13-1.20.2 part skull rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : creeper_head dragon_head player_head "
"skeleton_skull wither_skeleton_skull zombie_head",
"1.13-1.20.2 part skull facing=*north|east|south|west : creeper_wall_head dragon_wall_head player_wall_head "
"skeleton_wall_skull wither_skeleton_wall_skull zombie_wall_head",
"1.13- part daylight_detector inverted=*false|true power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : daylight_detector",
"1.13- cube dispenser facing=*north|east|south|west|up|down triggered=*false|true : dispenser",
"1.13- cube dropper facing=*north|east|south|west|up|down triggered=*false|true : dropper",
"1.13- part enchanting_table : enchanting_table",
"1.13- part end_gateway : end_gateway",
"1.13- part end_portal : end_portal",
"1.13- part - eye=*false|true facing=*north|east|south|west : end_portal_frame",
"1.13- part - facing=north|east|south|west|*up|down : end_rod",
"1.13- part ender_chest facing=*north|east|south|west waterlogged=*false|true : ender_chest",
"1.13- part - moisture=*0|1|2|3|4|5|6|7 : farmland",
"1.13- loose - age=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 east=*false|true north=*false|true south=*false|true "
"up=*false|true west=*false|true : fire",
"1.13- cube - age=*0|1|2|3 : frosted_ice",
"1.13- cube furnace facing=*north|east|south|west lit=*false|true : furnace",
"1.13-1.20.3 loose - : grass",
"1.13- cube - snowy=*false|true : grass_block mycelium podzol",
"1.13-1.17 part - : grass_path",
"1.13- part - power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : heavy_weighted_pressure_plate "
"light_weighted_pressure_plate",
"1.13- part hopper enabled=false|*true facing=north|east|south|west|*down : hopper",
"1.13- cube jukebox has_record=*false|true : jukebox",
"1.13- part - age=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25 : kelp",
"1.13- part - facing=*north|east|south|west waterlogged=*false|true : ladder",
"1.13- loose - half=upper|*lower : large_fern tall_grass tall_seagrass",
"1.13- loose - level=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : lava water",
"1.13- part - half=upper|*lower : lilac peony rose_bush sunflower",
"1.13- part piston facing=*north|east|south|west|up|down type=*normal|sticky : moving_piston",
"1.13- part - axis=*x|z : nether_portal",
"1.13-1.14 cube - instrument=*harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone "
"note=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24 powered=*false|true : note_block",
"1.13- cube - facing=north|east|*south|west|up|down powered=*false|true : observer",
"1.13- part - extended=*false|true facing=*north|east|south|west|up|down : piston sticky_piston",
"1.13- part - facing=*north|east|south|west|up|down short=*false|true type=*normal|sticky : piston_head",
"1.13-1.17 part - shape=*north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|south_ea"
"st|south_west|north_west|north_east : rail",
"1.13- cube - lit=*false|true : redstone_lamp redstone_ore",
"1.13- part - lit=false|*true : redstone_torch",
"1.13- part - facing=*north|east|south|west lit=false|*true : redstone_wall_torch",
"1.13- part - east=up|side|*none north=up|side|*none power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 south=up|side|*none"
" west=up|side|*none : redstone_wire",
"1.13- part - delay=*1|2|3|4 facing=*north|east|south|west locked=*false|true powered=*false|true : repeater",
"1.13- part - pickles=*1|2|3|4 waterlogged=false|*true : sea_pickle",
"1.13-1.14 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : sign",
"1.13- loose - layers=*1|2|3|4|5|6|7|8 : snow",
"1.13- cube mob_spawner : spawner",
"1.13-1.17 cube structure_block mode=*save|load|corner|data : structure_block",
"1.13-1.13.1 cube - : tnt",
"1.13- part trapped_chest facing=*north|east|south|west type=*single|left|right waterlogged=*false|true : "
"trapped_chest",
"1.13- part - attached=*false|true disarmed=*false|true east=*false|true north=*false|true powered=*false|true "
"south=*false|true west=*false|true : tripwire",
"1.13- part - attached=*false|true facing=*north|east|south|west powered=*false|true : tripwire_hook",
"1.13- part - eggs=*1|2|3|4 hatch=*0|1|2 : turtle_egg",
"1.13- loose - east=*false|true north=*false|true south=*false|true up=*false|true west=*false|true : vine",
"1.13-1.14 part sign facing=*north|east|south|west waterlogged=*false|true : wall_sign",
"1.13.1- part - waterlogged=false|*true : brain_coral bubble_coral dead_brain_coral dead_bubble_coral dead_fire_coral"
" dead_horn_coral dead_tube_coral fire_coral horn_coral tube_coral",
"1.13.1- part conduit waterlogged=false|*true : conduit",
"1.13.1- cube - unstable=*false|true : tnt",
"1.14-26.1 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : acacia_sign birch_sign"
" dark_oak_sign jungle_sign oak_sign spruce_sign",
"1.14- part sign facing=*north|east|south|west waterlogged=*false|true : acacia_wall_sign birch_wall_sign "
"dark_oak_wall_sign jungle_wall_sign oak_wall_sign spruce_wall_sign",
"1.14- part - type=top|*bottom|double waterlogged=*false|true : andesite_slab cut_red_sandstone_slab "
"cut_sandstone_slab diorite_slab end_stone_brick_slab granite_slab mossy_cobblestone_slab mossy_stone_brick_slab "
"polished_andesite_slab polished_diorite_slab polished_granite_slab red_nether_brick_slab smooth_quartz_slab "
"smooth_red_sandstone_slab smooth_sandstone_slab smooth_stone_slab",
"1.14- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : andesite_stairs "
"diorite_stairs end_stone_brick_stairs granite_stairs mossy_cobblestone_stairs mossy_stone_brick_stairs "
"polished_andesite_stairs polished_diorite_stairs polished_granite_stairs red_nether_brick_stairs "
"smooth_quartz_stairs smooth_red_sandstone_stairs smooth_sandstone_stairs stone_stairs",
"1.14-1.16 part - east=*false|true north=*false|true south=*false|true up=false|*true waterlogged=*false|true "
"west=*false|true : andesite_wall brick_wall diorite_wall end_stone_brick_wall granite_wall mossy_stone_brick_wall "
"nether_brick_wall prismarine_wall red_nether_brick_wall red_sandstone_wall sandstone_wall stone_brick_wall",
"1.14- part - age=*0|1 leaves=*none|small|large stage=*0|1 : bamboo",
"1.14- part - : bamboo_sapling cornflower lily_of_the_valley potted_bamboo potted_cornflower "
"potted_lily_of_the_valley potted_wither_rose wither_rose",
"1.14- cube barrel facing=*north|east|south|west|up|down open=*false|true : barrel",
"1.14-1.15 part bell attachment=*floor|ceiling|single_wall|double_wall facing=*north|east|south|west : bell",
"1.14- cube blast_furnace facing=*north|east|south|west lit=*false|true : blast_furnace",
"1.14- part campfire facing=*north|east|south|west lit=false|*true signal_fire=*false|true waterlogged=*false|true : "
"campfire",
"1.14- cube - : cartography_table fletching_table smithing_table",
"1.14- part - level=*0|1|2|3|4|5|6|7|8 : composter",
"1.14- part - face=floor|*wall|ceiling facing=*north|east|south|west : grindstone",
"1.14-1.16 cube jigsaw facing=north|east|south|west|*up|down : jigsaw",
"1.14-1.16.2 part - hanging=*false|true : lantern",
"1.14- part lectern facing=*north|east|south|west has_book=*false|true powered=*false|true : lectern",
"1.14- cube - facing=*north|east|south|west : loom",
"1.14-1.19.3 cube - instrument=*harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone|iron_xylophone|cow_bel"
"l|didgeridoo|bit|banjo|pling note=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24 "
"powered=*false|true : note_block",
"1.14- part - bottom=*false|true distance=0|1|2|3|4|5|6|*7 waterlogged=*false|true : scaffolding",
"1.14- cube smoker facing=*north|east|south|west lit=*false|true : smoker",
"1.14- part - facing=*north|east|south|west : stonecutter",
"1.14- part - age=*0|1|2|3 : sweet_berry_bush",
"1.15- cube beehive facing=*north|east|south|west honey_level=*0|1|2|3|4|5 : bee_nest beehive",
"1.15- part bell attachment=*floor|ceiling|single_wall|double_wall facing=*north|east|south|west powered=*false|true "
": bell",
"1.15- part - : honey_block",
"1.15- cube - : honeycomb_block",
"1.16- cube - : ancient_debris blackstone chiseled_nether_bricks chiseled_polished_blackstone cracked_nether_bricks "
"cracked_polished_blackstone_bricks crimson_nylium crimson_planks crying_obsidian gilded_blackstone lodestone "
"nether_gold_ore netherite_block polished_blackstone polished_blackstone_bricks quartz_bricks shroomlight soul_soil "
"warped_nylium warped_planks warped_wart_block",
"1.16- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : andesite_wall blackstone_wall brick_wall cobblestone_wall diorite_wall end_stone_brick_wall "
"granite_wall mossy_cobblestone_wall mossy_stone_brick_wall nether_brick_wall polished_blackstone_brick_wall "
"polished_blackstone_wall prismarine_wall red_nether_brick_wall red_sandstone_wall sandstone_wall stone_brick_wall",
"1.16- cube - axis=x|*y|z : basalt crimson_hyphae crimson_stem polished_basalt stripped_crimson_hyphae "
"stripped_crimson_stem stripped_warped_hyphae stripped_warped_stem warped_hyphae warped_stem",
"1.16- part - type=top|*bottom|double waterlogged=*false|true : blackstone_slab crimson_slab "
"polished_blackstone_brick_slab polished_blackstone_slab warped_slab",
"1.16- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : blackstone_stairs "
"crimson_stairs polished_blackstone_brick_stairs polished_blackstone_stairs warped_stairs",
"1.16-1.16.2 part - waterlogged=*false|true : chain",
"1.16- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : crimson_button "
"polished_blackstone_button warped_button",
"1.16- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": crimson_door warped_door",
"1.16- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"crimson_fence warped_fence",
"1.16- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"crimson_fence_gate warped_fence_gate",
"1.16- part - : crimson_fungus potted_crimson_fungus potted_crimson_roots potted_warped_fungus potted_warped_roots "
"soul_torch twisting_vines_plant warped_fungus weeping_vines_plant",
"1.16- part - powered=*false|true : crimson_pressure_plate polished_blackstone_pressure_plate warped_pressure_plate",
"1.16- loose - : crimson_roots nether_sprouts soul_fire warped_roots",
"1.16-26.1 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : crimson_sign "
"warped_sign",
"1.16- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : crimson_trapdoor warped_trapdoor",
"1.16- part sign facing=*north|east|south|west waterlogged=*false|true : crimson_wall_sign warped_wall_sign",
"1.16- cube jigsaw orientation=down_east|down_north|down_south|down_west|up_east|up_north|up_south|up_west|west_up|ea"
"st_up|*north_up|south_up : jigsaw",
"1.16- cube - charges=*0|1|2|3|4 : respawn_anchor",
"1.16- part campfire facing=*north|east|south|west lit=false|*true signal_fire=*false|true waterlogged=*false|true : "
"soul_campfire",
"1.16-1.16.2 part - hanging=*false|true : soul_lantern",
"1.16- part - facing=*north|east|south|west : soul_wall_torch",
"1.16- cube - power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : target",
"1.16- part - age=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25 : twisting_vines weeping_vines",
"1.16.2-1.21.9 part - axis=x|*y|z waterlogged=*false|true : chain",
"1.16.2- part - hanging=*false|true waterlogged=*false|true : lantern soul_lantern",
"1.17- part - powered=*false|true "
"shape=*north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south waterlogged=*false|true :"
" activator_rail detector_rail powered_rail",
"1.17- cube - : amethyst_block budding_amethyst calcite chiseled_deepslate cobbled_deepslate copper_block copper_ore "
"cracked_deepslate_bricks cracked_deepslate_tiles cut_copper deepslate_bricks deepslate_coal_ore deepslate_copper_ore"
" deepslate_diamond_ore deepslate_emerald_ore deepslate_gold_ore deepslate_iron_ore deepslate_lapis_ore "
"deepslate_tiles dripstone_block exposed_copper exposed_cut_copper moss_block oxidized_copper oxidized_cut_copper "
"polished_deepslate raw_copper_block raw_gold_block raw_iron_block rooted_dirt smooth_basalt tinted_glass tuff "
"waxed_copper_block waxed_cut_copper waxed_exposed_copper waxed_exposed_cut_copper waxed_oxidized_copper "
"waxed_oxidized_cut_copper waxed_weathered_copper waxed_weathered_cut_copper weathered_copper weathered_cut_copper",
"1.17- part - facing=north|east|south|west|*up|down waterlogged=*false|true : amethyst_cluster large_amethyst_bud "
"medium_amethyst_bud small_amethyst_bud",
"1.17- part - : azalea cauldron dirt_path flowering_azalea lava_cauldron moss_carpet potted_azalea_bush "
"potted_flowering_azalea_bush powder_snow spore_blossom",
"1.17-1.19 cube - distance=1|2|3|4|5|6|*7 persistent=*false|true : azalea_leaves flowering_azalea_leaves",
"1.17- part - facing=*north|east|south|west tilt=*none|unstable|partial|full waterlogged=*false|true : big_dripleaf",
"1.17- part - facing=*north|east|south|west waterlogged=*false|true : big_dripleaf_stem",
"1.17- part - candles=*1|2|3|4 lit=*false|true waterlogged=*false|true : black_candle blue_candle brown_candle candle"
" cyan_candle gray_candle green_candle light_blue_candle light_gray_candle lime_candle magenta_candle orange_candle "
"pink_candle purple_candle red_candle white_candle yellow_candle",
"1.17- part - lit=*false|true : black_candle_cake blue_candle_cake brown_candle_cake candle_cake cyan_candle_cake "
"gray_candle_cake green_candle_cake light_blue_candle_cake light_gray_candle_cake lime_candle_cake "
"magenta_candle_cake orange_candle_cake pink_candle_cake purple_candle_cake red_candle_cake white_candle_cake "
"yellow_candle_cake",
"1.17- part - age=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24|25 berries=*false|true : "
"cave_vines",
"1.17- part - berries=*false|true : cave_vines_plant",
"1.17- part - type=top|*bottom|double waterlogged=*false|true : cobbled_deepslate_slab cut_copper_slab "
"deepslate_brick_slab deepslate_tile_slab exposed_cut_copper_slab oxidized_cut_copper_slab polished_deepslate_slab "
"waxed_cut_copper_slab waxed_exposed_cut_copper_slab waxed_oxidized_cut_copper_slab waxed_weathered_cut_copper_slab "
"weathered_cut_copper_slab",
"1.17- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : cobbled_deepslate_stairs "
"cut_copper_stairs deepslate_brick_stairs deepslate_tile_stairs exposed_cut_copper_stairs oxidized_cut_copper_stairs "
"polished_deepslate_stairs waxed_cut_copper_stairs waxed_exposed_cut_copper_stairs waxed_oxidized_cut_copper_stairs "
"waxed_weathered_cut_copper_stairs weathered_cut_copper_stairs",
"1.17- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : cobbled_deepslate_wall deepslate_brick_wall deepslate_tile_wall polished_deepslate_wall",
"1.17- cube - axis=x|*y|z : deepslate infested_deepslate",
"1.17- cube - lit=*false|true : deepslate_redstone_ore",
"1.17- loose - down=*false|true east=*false|true north=*false|true south=*false|true up=*false|true "
"waterlogged=*false|true west=*false|true : glow_lichen",
"1.17- loose - waterlogged=*false|true : hanging_roots",
"1.17- loose - level=0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|*15 waterlogged=*false|true : light",
"1.17- part - facing=north|east|south|west|*up|down powered=*false|true waterlogged=*false|true : lightning_rod",
"1.17- part - thickness=tip_merge|*tip|frustum|middle|base vertical_direction=*up|down waterlogged=*false|true : "
"pointed_dripstone",
"1.17- part - level=*1|2|3 : powder_snow_cauldron water_cauldron",
"1.17- part - shape=*north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|south_east|s"
"outh_west|north_west|north_east waterlogged=*false|true : rail",
"1.17- part sculk_sensor power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 sculk_sensor_phase=*inactive|active|cooldown "
"waterlogged=*false|true : sculk_sensor",
"1.17- part - facing=*north|east|south|west half=upper|*lower waterlogged=*false|true : small_dripleaf",
"1.17- cube structure_block mode=save|*load|corner|data : structure_block",
"1.19- cube - distance=1|2|3|4|5|6|*7 persistent=*false|true waterlogged=*false|true : acacia_leaves azalea_leaves "
"birch_leaves dark_oak_leaves flowering_azalea_leaves jungle_leaves mangrove_leaves oak_leaves spruce_leaves",
"1.19- part - : frogspawn potted_mangrove_propagule",
"1.19- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : mangrove_button",
"1.19- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": mangrove_door",
"1.19- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"mangrove_fence",
"1.19- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"mangrove_fence_gate",
"1.19- cube - axis=x|*y|z : mangrove_log mangrove_wood muddy_mangrove_roots ochre_froglight pearlescent_froglight "
"stripped_mangrove_log stripped_mangrove_wood verdant_froglight",
"1.19- cube - : mangrove_planks mud mud_bricks packed_mud reinforced_deepslate sculk",
"1.19- part - powered=*false|true : mangrove_pressure_plate",
"1.19- part - age=*0|1|2|3|4 hanging=*false|true stage=*0|1 waterlogged=*false|true : mangrove_propagule",
"1.19- cube - waterlogged=*false|true : mangrove_roots",
"1.19-26.1 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : mangrove_sign",
"1.19- part - type=top|*bottom|double waterlogged=*false|true : mangrove_slab mud_brick_slab",
"1.19- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : mangrove_stairs "
"mud_brick_stairs",
"1.19- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : mangrove_trapdoor",
"1.19- part sign facing=*north|east|south|west waterlogged=*false|true : mangrove_wall_sign",
"1.19- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : mud_brick_wall",
"1.19- cube sculk_catalyst bloom=*false|true : sculk_catalyst",
"1.19- part sculk_shrieker can_summon=*false|true shrieking=*false|true waterlogged=*false|true : sculk_shrieker",
"1.19- part - down=*false|true east=*false|true north=*false|true south=*false|true up=*false|true "
"waterlogged=*false|true west=*false|true : sculk_vein",
"1.19.3-26.1 cube - instrument=*harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone|iron_xylophone|cow_bel"
"l|didgeridoo|bit|banjo|pling|zombie|skeleton|creeper|dragon|wither_skeleton|piglin|custom_head "
"note=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24 powered=*false|true : note_block",
"1.20-26.1 part hanging_sign attached=*false|true rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 "
"waterlogged=*false|true : acacia_hanging_sign bamboo_hanging_sign birch_hanging_sign cherry_hanging_sign "
"crimson_hanging_sign dark_oak_hanging_sign jungle_hanging_sign mangrove_hanging_sign oak_hanging_sign "
"spruce_hanging_sign warped_hanging_sign",
"1.20- part hanging_sign facing=*north|east|south|west waterlogged=*false|true : acacia_wall_hanging_sign "
"bamboo_wall_hanging_sign birch_wall_hanging_sign cherry_wall_hanging_sign crimson_wall_hanging_sign "
"dark_oak_wall_hanging_sign jungle_wall_hanging_sign mangrove_wall_hanging_sign oak_wall_hanging_sign "
"spruce_wall_hanging_sign warped_wall_hanging_sign",
"1.20- cube - axis=x|*y|z : bamboo_block cherry_log cherry_wood stripped_bamboo_block stripped_cherry_log "
"stripped_cherry_wood",
"1.20- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : bamboo_button "
"cherry_button",
"1.20- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": bamboo_door cherry_door",
"1.20- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"bamboo_fence cherry_fence",
"1.20- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"bamboo_fence_gate cherry_fence_gate",
"1.20- cube - : bamboo_mosaic bamboo_planks cherry_planks",
"1.20- part - type=top|*bottom|double waterlogged=*false|true : bamboo_mosaic_slab bamboo_slab cherry_slab",
"1.20- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : bamboo_mosaic_stairs "
"bamboo_stairs cherry_stairs",
"1.20- part - powered=*false|true : bamboo_pressure_plate cherry_pressure_plate",
"1.20-26.1 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : bamboo_sign "
"cherry_sign",
"1.20- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : bamboo_trapdoor cherry_trapdoor",
"1.20- part sign facing=*north|east|south|west waterlogged=*false|true : bamboo_wall_sign cherry_wall_sign",
"1.20- part calibrated_sculk_sensor facing=*north|east|south|west power=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 "
"sculk_sensor_phase=*inactive|active|cooldown waterlogged=*false|true : calibrated_sculk_sensor",
"1.20- cube - distance=1|2|3|4|5|6|*7 persistent=*false|true waterlogged=*false|true : cherry_leaves",
"1.20- part - stage=*0|1 : cherry_sapling",
"1.20- cube chiseled_bookshelf facing=*north|east|south|west slot_0_occupied=*false|true slot_1_occupied=*false|true "
"slot_2_occupied=*false|true slot_3_occupied=*false|true slot_4_occupied=*false|true slot_5_occupied=*false|true : "
"chiseled_bookshelf",
"1.20- part decorated_pot cracked=*false|true facing=*north|east|south|west waterlogged=*false|true : decorated_pot",
"1.20-1.20.2 part skull rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : piglin_head",
"1.20-1.20.2 part skull facing=*north|east|south|west : piglin_wall_head",
"1.20- part - facing=*north|east|south|west flower_amount=*1|2|3|4 : pink_petals",
"1.20- part - age=*0|1|2|3|4 half=upper|*lower : pitcher_crop",
"1.20- part - half=upper|*lower : pitcher_plant",
"1.20- part - : potted_cherry_sapling potted_torchflower torchflower",
"1.20- part - hatch=*0|1|2 : sniffer_egg",
"1.20- cube brushable_block dusted=*0|1|2|3 : suspicious_gravel suspicious_sand",
"1.20- part - age=*0|1 : torchflower_crop",
"1.20.2- cube - waterlogged=*false|true : barrier",
"1.20.2- part skull powered=*false|true rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 : creeper_head dragon_head "
"piglin_head player_head skeleton_skull wither_skeleton_skull zombie_head",
"1.20.2- part skull facing=*north|east|south|west powered=*false|true : creeper_wall_head dragon_wall_head "
"piglin_wall_head player_wall_head skeleton_wall_skull wither_skeleton_wall_skull zombie_wall_head",
"1.20.3- loose - : short_grass",
"1.21- cube - : chiseled_copper chiseled_tuff chiseled_tuff_bricks exposed_chiseled_copper oxidized_chiseled_copper "
"polished_tuff tuff_bricks waxed_chiseled_copper waxed_exposed_chiseled_copper waxed_oxidized_chiseled_copper "
"waxed_weathered_chiseled_copper weathered_chiseled_copper",
"1.21- cube - lit=*false|true powered=*false|true : copper_bulb exposed_copper_bulb oxidized_copper_bulb "
"waxed_copper_bulb waxed_exposed_copper_bulb waxed_oxidized_copper_bulb waxed_weathered_copper_bulb "
"weathered_copper_bulb",
"1.21- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": copper_door exposed_copper_door oxidized_copper_door waxed_copper_door waxed_exposed_copper_door "
"waxed_oxidized_copper_door waxed_weathered_copper_door weathered_copper_door",
"1.21- cube - waterlogged=*false|true : copper_grate exposed_copper_grate oxidized_copper_grate waxed_copper_grate "
"waxed_exposed_copper_grate waxed_oxidized_copper_grate waxed_weathered_copper_grate weathered_copper_grate",
"1.21- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : copper_trapdoor exposed_copper_trapdoor oxidized_copper_trapdoor waxed_copper_trapdoor "
"waxed_exposed_copper_trapdoor waxed_oxidized_copper_trapdoor waxed_weathered_copper_trapdoor "
"weathered_copper_trapdoor",
"1.21- cube crafter crafting=*false|true orientation=down_east|down_north|down_south|down_west|up_east|up_north|up_so"
"uth|up_west|west_up|east_up|*north_up|south_up triggered=*false|true : crafter",
"1.21- part - waterlogged=*false|true : heavy_core",
"1.21- part - type=top|*bottom|double waterlogged=*false|true : polished_tuff_slab tuff_brick_slab tuff_slab",
"1.21- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : polished_tuff_stairs "
"tuff_brick_stairs tuff_stairs",
"1.21- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : polished_tuff_wall tuff_brick_wall tuff_wall",
"1.21- cube trial_spawner ominous=*false|true "
"trial_spawner_state=*inactive|waiting_for_players|active|waiting_for_reward_ejection|ejecting_reward|cooldown : "
"trial_spawner",
"1.21- cube vault facing=*north|east|south|west ominous=*false|true vault_state=*inactive|active|unlocking|ejecting :"
" vault",
"1.21.4- cube - : chiseled_resin_bricks pale_moss_block pale_oak_planks resin_block resin_bricks",
"1.21.4- part - : closed_eyeblossom open_eyeblossom potted_closed_eyeblossom potted_open_eyeblossom "
"potted_pale_oak_sapling",
"1.21.4-1.21.5 cube creaking_heart active=*false|true axis=x|*y|z natural=*false|true : creaking_heart",
"1.21.4- part - tip=false|*true : pale_hanging_moss",
"1.21.4- part - bottom=false|*true east=*none|low|tall north=*none|low|tall south=*none|low|tall west=*none|low|tall "
": pale_moss_carpet",
"1.21.4- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : pale_oak_button",
"1.21.4- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true "
"powered=*false|true : pale_oak_door",
"1.21.4- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"pale_oak_fence",
"1.21.4- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"pale_oak_fence_gate",
"1.21.4-26.1 part hanging_sign attached=*false|true rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 "
"waterlogged=*false|true : pale_oak_hanging_sign",
"1.21.4- cube - distance=1|2|3|4|5|6|*7 persistent=*false|true waterlogged=*false|true : pale_oak_leaves",
"1.21.4- cube - axis=x|*y|z : pale_oak_log pale_oak_wood stripped_pale_oak_log stripped_pale_oak_wood",
"1.21.4- part - powered=*false|true : pale_oak_pressure_plate",
"1.21.4- part - stage=*0|1 : pale_oak_sapling",
"1.21.4-26.1 part sign rotation=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15 waterlogged=*false|true : pale_oak_sign",
"1.21.4- part - type=top|*bottom|double waterlogged=*false|true : pale_oak_slab resin_brick_slab",
"1.21.4- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : pale_oak_stairs "
"resin_brick_stairs",
"1.21.4- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : pale_oak_trapdoor",
"1.21.4- part hanging_sign facing=*north|east|south|west waterlogged=*false|true : pale_oak_wall_hanging_sign",
"1.21.4- part sign facing=*north|east|south|west waterlogged=*false|true : pale_oak_wall_sign",
"1.21.4- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : resin_brick_wall",
"1.21.4- loose - down=*false|true east=*false|true north=*false|true south=*false|true up=*false|true "
"waterlogged=*false|true west=*false|true : resin_clump",
"1.21.5- loose - : bush short_dry_grass tall_dry_grass",
"1.21.5- part - : cactus_flower firefly_bush",
"1.21.5- cube creaking_heart axis=x|*y|z creaking_heart_state=*uprooted|dormant|awake natural=*false|true : "
"creaking_heart",
"1.21.5- loose - facing=*north|east|south|west segment_amount=*1|2|3|4 : leaf_litter",
"1.21.5- cube test_block mode=*start|log|fail|accept : test_block",
"1.21.5- cube test_instance_block : test_instance_block",
"1.21.5- part - facing=*north|east|south|west flower_amount=*1|2|3|4 : wildflowers",
"1.21.6- part - facing=*north|east|south|west hydration=*0|1|2|3 waterlogged=*false|true : dried_ghast",
"1.21.9- part shelf facing=*north|east|south|west powered=*false|true side_chain=*unconnected|right|center|left "
"waterlogged=*false|true : acacia_shelf bamboo_shelf birch_shelf cherry_shelf crimson_shelf dark_oak_shelf "
"jungle_shelf mangrove_shelf oak_shelf pale_oak_shelf spruce_shelf warped_shelf",
"1.21.9- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"copper_bars exposed_copper_bars oxidized_copper_bars waxed_copper_bars waxed_exposed_copper_bars "
"waxed_oxidized_copper_bars waxed_weathered_copper_bars weathered_copper_bars",
"1.21.9- part - axis=x|*y|z waterlogged=*false|true : copper_chain exposed_copper_chain iron_chain "
"oxidized_copper_chain waxed_copper_chain waxed_exposed_copper_chain waxed_oxidized_copper_chain "
"waxed_weathered_copper_chain weathered_copper_chain",
"1.21.9- part chest facing=*north|east|south|west type=*single|left|right waterlogged=*false|true : copper_chest "
"exposed_copper_chest oxidized_copper_chest waxed_copper_chest waxed_exposed_copper_chest waxed_oxidized_copper_chest"
" waxed_weathered_copper_chest weathered_copper_chest",
"1.21.9- part copper_golem_statue copper_golem_pose=*standing|sitting|running|star facing=*north|east|south|west "
"waterlogged=*false|true : copper_golem_statue exposed_copper_golem_statue oxidized_copper_golem_statue "
"waxed_copper_golem_statue waxed_exposed_copper_golem_statue waxed_oxidized_copper_golem_statue "
"waxed_weathered_copper_golem_statue weathered_copper_golem_statue",
"1.21.9- part - hanging=*false|true waterlogged=*false|true : copper_lantern exposed_copper_lantern "
"oxidized_copper_lantern waxed_copper_lantern waxed_exposed_copper_lantern waxed_oxidized_copper_lantern "
"waxed_weathered_copper_lantern weathered_copper_lantern",
"1.21.9- part - : copper_torch",
"1.21.9- part - facing=*north|east|south|west : copper_wall_torch",
"1.21.9- part - facing=north|east|south|west|*up|down powered=*false|true waterlogged=*false|true : "
"exposed_lightning_rod oxidized_lightning_rod waxed_exposed_lightning_rod waxed_lightning_rod "
"waxed_oxidized_lightning_rod waxed_weathered_lightning_rod weathered_lightning_rod",
"26.1- part hanging_sign attached=*false|true rotation=0|1|2|3|4|5|6|7|*8|9|10|11|12|13|14|15 waterlogged=*false|true"
" : acacia_hanging_sign bamboo_hanging_sign birch_hanging_sign cherry_hanging_sign crimson_hanging_sign "
"dark_oak_hanging_sign jungle_hanging_sign mangrove_hanging_sign oak_hanging_sign pale_oak_hanging_sign "
"spruce_hanging_sign warped_hanging_sign",
"26.1- part sign rotation=0|1|2|3|4|5|6|7|*8|9|10|11|12|13|14|15 waterlogged=*false|true : acacia_sign bamboo_sign "
"birch_sign cherry_sign crimson_sign dark_oak_sign jungle_sign mangrove_sign oak_sign pale_oak_sign spruce_sign "
"warped_sign",
"26.1- part banner rotation=0|1|2|3|4|5|6|7|*8|9|10|11|12|13|14|15 : black_banner blue_banner brown_banner "
"cyan_banner gray_banner green_banner light_blue_banner light_gray_banner lime_banner magenta_banner orange_banner "
"pink_banner purple_banner red_banner white_banner yellow_banner",
"26.1- part - : golden_dandelion potted_golden_dandelion",
"26.1- cube - instrument=*harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone|iron_xylophone|cow_bell|didg"
"eridoo|bit|banjo|pling|trumpet|trumpet_exposed|trumpet_oxidized|trumpet_weathered|zombie|skeleton|creeper|dragon|wit"
"her_skeleton|piglin|custom_head note=*0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20|21|22|23|24 "
"powered=*false|true : note_block",
"26.2- part - facing=*north|east|south|west occupied=*false|true part=head|*foot : black_bed blue_bed brown_bed "
"cyan_bed gray_bed green_bed light_blue_bed light_gray_bed lime_bed magenta_bed orange_bed pink_bed purple_bed "
"red_bed white_bed yellow_bed",
"26.2- cube - : chiseled_cinnabar chiseled_sulfur cinnabar cinnabar_bricks polished_cinnabar polished_sulfur sulfur "
"sulfur_bricks",
"26.2- part - type=top|*bottom|double waterlogged=*false|true : cinnabar_brick_slab cinnabar_slab "
"polished_cinnabar_slab polished_sulfur_slab sulfur_brick_slab sulfur_slab",
"26.2- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : cinnabar_brick_stairs "
"cinnabar_stairs polished_cinnabar_stairs polished_sulfur_stairs sulfur_brick_stairs sulfur_stairs",
"26.2- part - east=*none|low|tall north=*none|low|tall south=*none|low|tall up=false|*true waterlogged=*false|true "
"west=*none|low|tall : cinnabar_brick_wall cinnabar_wall polished_cinnabar_wall polished_sulfur_wall "
"sulfur_brick_wall sulfur_wall",
"26.2- cube potent_sulfur potent_sulfur_state=*dry|wet|dormant|erupting|continuous : potent_sulfur",
"26.2- part - thickness=tip_merge|*tip|frustum|middle|base vertical_direction=*up|down waterlogged=*false|true : "
"sulfur_spike",
"26.3- part - type=top|*bottom|double waterlogged=*false|true : black_concrete_slab black_wool_slab "
"blue_concrete_slab blue_wool_slab brown_concrete_slab brown_wool_slab cyan_concrete_slab cyan_wool_slab "
"gray_concrete_slab gray_wool_slab green_concrete_slab green_wool_slab light_blue_concrete_slab light_blue_wool_slab "
"light_gray_concrete_slab light_gray_wool_slab lime_concrete_slab lime_wool_slab magenta_concrete_slab "
"magenta_wool_slab orange_concrete_slab orange_wool_slab pink_concrete_slab pink_wool_slab poplar_slab "
"purple_concrete_slab purple_wool_slab red_concrete_slab red_wool_slab white_concrete_slab white_wool_slab "
"yellow_concrete_slab yellow_wool_slab",
"26.3- part - facing=*north|east|south|west half=top|*bottom "
"shape=*straight|inner_left|inner_right|outer_left|outer_right waterlogged=*false|true : black_concrete_stairs "
"black_wool_stairs blue_concrete_stairs blue_wool_stairs brown_concrete_stairs brown_wool_stairs cyan_concrete_stairs"
" cyan_wool_stairs gray_concrete_stairs gray_wool_stairs green_concrete_stairs green_wool_stairs "
"light_blue_concrete_stairs light_blue_wool_stairs light_gray_concrete_stairs light_gray_wool_stairs "
"lime_concrete_stairs lime_wool_stairs magenta_concrete_stairs magenta_wool_stairs orange_concrete_stairs "
"orange_wool_stairs pink_concrete_stairs pink_wool_stairs poplar_stairs purple_concrete_stairs purple_wool_stairs "
"red_concrete_stairs red_wool_stairs white_concrete_stairs white_wool_stairs yellow_concrete_stairs "
"yellow_wool_stairs",
"26.3- cube - distance=1|2|3|4|5|6|*7 persistent=*false|true waterlogged=*false|true : orange_poplar_leaves "
"red_poplar_leaves yellow_poplar_leaves",
"26.3- part - face=floor|*wall|ceiling facing=*north|east|south|west powered=*false|true : poplar_button",
"26.3- part - facing=*north|east|south|west half=upper|*lower hinge=*left|right open=*false|true powered=*false|true "
": poplar_door",
"26.3- part - east=*false|true north=*false|true south=*false|true waterlogged=*false|true west=*false|true : "
"poplar_fence",
"26.3- part - facing=*north|east|south|west in_wall=*false|true open=*false|true powered=*false|true : "
"poplar_fence_gate",
"26.3- part hanging_sign attached=*false|true rotation=0|1|2|3|4|5|6|7|*8|9|10|11|12|13|14|15 waterlogged=*false|true"
" : poplar_hanging_sign",
"26.3- cube - axis=x|*y|z : poplar_log poplar_wood stripped_poplar_log stripped_poplar_wood",
"26.3- cube - : poplar_planks",
"26.3- part - powered=*false|true : poplar_pressure_plate",
"26.3- part - stage=*0|1 : poplar_sapling",
"26.3- part shelf facing=*north|east|south|west powered=*false|true side_chain=*unconnected|right|center|left "
"waterlogged=*false|true : poplar_shelf",
"26.3- part sign rotation=0|1|2|3|4|5|6|7|*8|9|10|11|12|13|14|15 waterlogged=*false|true : poplar_sign",
"26.3- part - facing=*north|east|south|west half=top|*bottom open=*false|true powered=*false|true "
"waterlogged=*false|true : poplar_trapdoor",
"26.3- part hanging_sign facing=*north|east|south|west waterlogged=*false|true : poplar_wall_hanging_sign",
"26.3- part sign facing=*north|east|south|west waterlogged=*false|true : poplar_wall_sign",
"26.3- part - : potted_poplar_sapling",
"26.3- loose - : red_shrub",
"26.3- part - age=*0|1 facing=*north|east|south|west : shelf_mushroom",
"26.3- part - facing=*north|east|south|west occupied=*false|true part=head|*foot : straw_bed",
