// The names and properties of Minecraft 1.12's blocks, as PaperMC's DataConverter records them. A row is an id, its
// name, the properties that its data decides, and each data value in hexadecimal with their values. An empty value
// matches any.
"0 air",
"1 stone variant 0stone 1granite 2smooth_granite 3diorite 4smooth_diorite 5andesite 6smooth_andesite",
"2 grass",
"3 dirt variant 0dirt 1coarse_dirt 2podzol",
"4 cobblestone",
"5 planks variant 0oak 1spruce 2birch 3jungle 4acacia 5dark_oak",
"6 sapling stage,type 00,oak 10,spruce 20,birch 30,jungle 40,acacia 50,dark_oak 81,oak 91,spruce a1,birch b1,jungle "
"c1,acacia d1,dark_oak",
"7 bedrock",
"8 flowing_water level 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"9 water level 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"10 flowing_lava level 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"11 lava level 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"12 sand variant 0sand 1red_sand",
"13 gravel",
"14 gold_ore",
"15 iron_ore",
"16 coal_ore",
"17 log axis,variant 0y,oak 1y,spruce 2y,birch 3y,jungle 4x,oak 5x,spruce 6x,birch 7x,jungle 8z,oak 9z,spruce "
"az,birch bz,jungle cnone,oak dnone,spruce enone,birch fnone,jungle",
"18 leaves check_decay,decayable,variant 0false,true,oak 1false,true,spruce 2false,true,birch 3false,true,jungle "
"4false,false,oak 5false,false,spruce 6false,false,birch 7false,false,jungle 8true,true,oak 9true,true,spruce "
"atrue,true,birch btrue,true,jungle ctrue,false,oak dtrue,false,spruce etrue,false,birch ftrue,false,jungle",
"19 sponge wet 0false 1true",
"20 glass",
"21 lapis_ore",
"22 lapis_block",
"23 dispenser facing,triggered 0down,false 1up,false 2north,false 3south,false 4west,false 5east,false 8down,true "
"9up,true anorth,true bsouth,true cwest,true deast,true",
"24 sandstone type 0sandstone 1chiseled_sandstone 2smooth_sandstone",
"25 noteblock",
"26 bed facing,occupied,part 0south,,foot 1west,,foot 2north,,foot 3east,,foot 8south,false,head 9west,false,head "
"anorth,false,head beast,false,head csouth,true,head dwest,true,head enorth,true,head feast,true,head",
"27 golden_rail powered,shape 0false,north_south 1false,east_west 2false,ascending_east 3false,ascending_west "
"4false,ascending_north 5false,ascending_south 8true,north_south 9true,east_west atrue,ascending_east "
"btrue,ascending_west ctrue,ascending_north dtrue,ascending_south",
"28 detector_rail powered,shape 0false,north_south 1false,east_west 2false,ascending_east 3false,ascending_west "
"4false,ascending_north 5false,ascending_south 8true,north_south 9true,east_west atrue,ascending_east "
"btrue,ascending_west ctrue,ascending_north dtrue,ascending_south",
"29 sticky_piston extended,facing 0false,down 1false,up 2false,north 3false,south 4false,west 5false,east 8true,down "
"9true,up atrue,north btrue,south ctrue,west dtrue,east",
"30 web",
"31 tallgrass type 0dead_bush 1tall_grass 2fern",
"32 deadbush",
"33 piston extended,facing 0false,down 1false,up 2false,north 3false,south 4false,west 5false,east 8true,down "
"9true,up atrue,north btrue,south ctrue,west dtrue,east",
"34 piston_head facing,type 0down,normal 1up,normal 2north,normal 3south,normal 4west,normal 5east,normal "
"8down,sticky 9up,sticky anorth,sticky bsouth,sticky cwest,sticky deast,sticky",
"35 wool color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple bblue cbrown "
"dgreen ered fblack",
"36 piston_extension facing,type 0down,normal 1up,normal 2north,normal 3south,normal 4west,normal 5east,normal "
"8down,sticky 9up,sticky anorth,sticky bsouth,sticky cwest,sticky deast,sticky",
"37 yellow_flower",
"38 red_flower type 0poppy 1blue_orchid 2allium 3houstonia 4red_tulip 5orange_tulip 6white_tulip 7pink_tulip "
"8oxeye_daisy",
"39 brown_mushroom",
"40 red_mushroom",
"41 gold_block",
"42 iron_block",
"43 double_stone_slab seamless,variant 0false,stone 1false,sandstone 2false,wood_old 3false,cobblestone 4false,brick "
"5false,stone_brick 6false,nether_brick 7false,quartz 8true,stone 9true,sandstone atrue,wood_old btrue,cobblestone "
"ctrue,brick dtrue,stone_brick etrue,nether_brick ftrue,quartz",
"44 stone_slab half,variant 0bottom,stone 1bottom,sandstone 2bottom,wood_old 3bottom,cobblestone 4bottom,brick "
"5bottom,stone_brick 6bottom,nether_brick 7bottom,quartz 8top,stone 9top,sandstone atop,wood_old btop,cobblestone "
"ctop,brick dtop,stone_brick etop,nether_brick ftop,quartz",
"45 brick_block",
"46 tnt explode 0false 1true",
"47 bookshelf",
"48 mossy_cobblestone",
"49 obsidian",
"50 torch facing 1east 2west 3south 4north 5up",
"51 fire age 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"52 mob_spawner",
"53 oak_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"54 chest facing 2north 3south 4west 5east",
"55 redstone_wire power 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"56 diamond_ore",
"57 diamond_block",
"58 crafting_table",
"59 wheat age 00 11 22 33 44 55 66 77",
"60 farmland moisture 00 11 22 33 44 55 66 77",
"61 furnace facing 2north 3south 4west 5east",
"62 lit_furnace facing 2north 3south 4west 5east",
"63 standing_sign rotation 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"64 wooden_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"65 ladder facing 2north 3south 4west 5east",
"66 rail shape 0north_south 1east_west 2ascending_east 3ascending_west 4ascending_north 5ascending_south 6south_east "
"7south_west 8north_west 9north_east",
"67 stone_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"68 wall_sign facing 2north 3south 4west 5east",
"69 lever facing,powered 0down_x,false 1east,false 2west,false 3south,false 4north,false 5up_z,false 6up_x,false "
"7down_z,false 8down_x,true 9east,true awest,true bsouth,true cnorth,true dup_z,true eup_x,true fdown_z,true",
"70 stone_pressure_plate powered 0false 1true",
"71 iron_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"72 wooden_pressure_plate powered 0false 1true",
"73 redstone_ore",
"74 lit_redstone_ore",
"75 unlit_redstone_torch facing 1east 2west 3south 4north 5up",
"76 redstone_torch facing 1east 2west 3south 4north 5up",
"77 stone_button facing,powered 0down,false 1east,false 2west,false 3south,false 4north,false 5up,false 8down,true "
"9east,true awest,true bsouth,true cnorth,true dup,true",
"78 snow_layer layers 01 12 23 34 45 56 67 78",
"79 ice",
"80 snow",
"81 cactus age 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"82 clay",
"83 reeds age 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"84 jukebox has_record 0false 1true",
"85 fence",
"86 pumpkin facing 0south 1west 2north 3east",
"87 netherrack",
"88 soul_sand",
"89 glowstone",
"90 portal axis 1x 2z",
"91 lit_pumpkin facing 0south 1west 2north 3east",
"92 cake bites 00 11 22 33 44 55 66",
"93 unpowered_repeater delay,facing 01,south 11,west 21,north 31,east 42,south 52,west 62,north 72,east 83,south "
"93,west a3,north b3,east c4,south d4,west e4,north f4,east",
"94 powered_repeater delay,facing 01,south 11,west 21,north 31,east 42,south 52,west 62,north 72,east 83,south "
"93,west a3,north b3,east c4,south d4,west e4,north f4,east",
"95 stained_glass color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple bblue "
"cbrown dgreen ered fblack",
"96 trapdoor facing,half,open 0north,bottom,false 1south,bottom,false 2west,bottom,false 3east,bottom,false "
"4north,bottom,true 5south,bottom,true 6west,bottom,true 7east,bottom,true 8north,top,false 9south,top,false "
"awest,top,false beast,top,false cnorth,top,true dsouth,top,true ewest,top,true feast,top,true",
"97 monster_egg variant 0stone 1cobblestone 2stone_brick 3mossy_brick 4cracked_brick 5chiseled_brick",
"98 stonebrick variant 0stonebrick 1mossy_stonebrick 2cracked_stonebrick 3chiseled_stonebrick",
"99 brown_mushroom_block variant 0all_inside 1north_west 2north 3north_east 4west 5center 6east 7south_west 8south "
"9south_east astem eall_outside fall_stem",
"100 red_mushroom_block variant 0all_inside 1north_west 2north 3north_east 4west 5center 6east 7south_west 8south "
"9south_east astem eall_outside fall_stem",
"101 iron_bars",
"102 glass_pane",
"103 melon_block",
"104 pumpkin_stem age 00 11 22 33 44 55 66 77",
"105 melon_stem age 00 11 22 33 44 55 66 77",
"106 vine east,north,south,west 0false,false,false,false 1false,false,true,false 2false,false,false,true "
"3false,false,true,true 4false,true,false,false 5false,true,true,false 6false,true,false,true 7false,true,true,true "
"8true,false,false,false 9true,false,true,false atrue,false,false,true btrue,false,true,true ctrue,true,false,false "
"dtrue,true,true,false etrue,true,false,true ftrue,true,true,true",
"107 fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false 3east,false,false "
"4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true 9west,false,true "
"anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true feast,true,true",
"108 brick_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"109 stone_brick_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top "
"6south,top 7north,top",
"110 mycelium",
"111 waterlily",
"112 nether_brick",
"113 nether_brick_fence",
"114 nether_brick_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top "
"6south,top 7north,top",
"115 nether_wart age 00 11 22 33",
"116 enchanting_table",
"117 brewing_stand has_bottle_0,has_bottle_1,has_bottle_2 0false,false,false 1true,false,false 2false,true,false "
"3true,true,false 4false,false,true 5true,false,true 6false,true,true 7true,true,true",
"118 cauldron level 00 11 22 33",
"119 end_portal",
"120 end_portal_frame eye,facing 0false,south 1false,west 2false,north 3false,east 4true,south 5true,west 6true,north"
" 7true,east",
"121 end_stone",
"122 dragon_egg",
"123 redstone_lamp",
"124 lit_redstone_lamp",
"125 double_wooden_slab variant 0oak 1spruce 2birch 3jungle 4acacia 5dark_oak",
"126 wooden_slab half,variant 0bottom,oak 1bottom,spruce 2bottom,birch 3bottom,jungle 4bottom,acacia 5bottom,dark_oak"
" 8top,oak 9top,spruce atop,birch btop,jungle ctop,acacia dtop,dark_oak",
"127 cocoa age,facing 00,south 10,west 20,north 30,east 41,south 51,west 61,north 71,east 82,south 92,west a2,north "
"b2,east",
"128 sandstone_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top "
"6south,top 7north,top",
"129 emerald_ore",
"130 ender_chest facing 2north 3south 4west 5east",
"131 tripwire_hook attached,facing,powered 0false,south,false 1false,west,false 2false,north,false 3false,east,false "
"4true,south,false 5true,west,false 6true,north,false 7true,east,false 8false,south,true 9false,west,true "
"afalse,north,true bfalse,east,true ctrue,south,true dtrue,west,true etrue,north,true ftrue,east,true",
"132 tripwire attached,disarmed,powered 0false,false,false 1false,false,true 4true,false,false 5true,false,true "
"8false,true,false 9false,true,true ctrue,true,false dtrue,true,true",
"133 emerald_block",
"134 spruce_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"135 birch_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"136 jungle_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"137 command_block conditional,facing 0false,down 1false,up 2false,north 3false,south 4false,west 5false,east "
"8true,down 9true,up atrue,north btrue,south ctrue,west dtrue,east",
"138 beacon",
"139 cobblestone_wall variant 0cobblestone 1mossy_cobblestone",
"140 flower_pot legacy_data 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"141 carrots age 00 11 22 33 44 55 66 77",
"142 potatoes age 00 11 22 33 44 55 66 77",
"143 wooden_button facing,powered 0down,false 1east,false 2west,false 3south,false 4north,false 5up,false 8down,true "
"9east,true awest,true bsouth,true cnorth,true dup,true",
"144 skull facing,nodrop 0down,false 1up,false 2north,false 3south,false 4west,false 5east,false 8down,true 9up,true "
"anorth,true bsouth,true cwest,true deast,true",
"145 anvil damage,facing 00,south 10,west 20,north 30,east 41,south 51,west 61,north 71,east 82,south 92,west "
"a2,north b2,east",
"146 trapped_chest facing 2north 3south 4west 5east",
"147 light_weighted_pressure_plate power 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"148 heavy_weighted_pressure_plate power 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"149 unpowered_comparator facing,mode,powered 0south,compare,false 1west,compare,false 2north,compare,false "
"3east,compare,false 4south,subtract,false 5west,subtract,false 6north,subtract,false 7east,subtract,false "
"8south,compare,true 9west,compare,true anorth,compare,true beast,compare,true csouth,subtract,true "
"dwest,subtract,true enorth,subtract,true feast,subtract,true",
"150 powered_comparator facing,mode,powered 0south,compare,false 1west,compare,false 2north,compare,false "
"3east,compare,false 4south,subtract,false 5west,subtract,false 6north,subtract,false 7east,subtract,false "
"8south,compare,true 9west,compare,true anorth,compare,true beast,compare,true csouth,subtract,true "
"dwest,subtract,true enorth,subtract,true feast,subtract,true",
"151 daylight_detector power 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"152 redstone_block",
"153 quartz_ore",
"154 hopper enabled,facing 0true,down 2true,north 3true,south 4true,west 5true,east 8false,down afalse,north "
"bfalse,south cfalse,west dfalse,east",
"155 quartz_block variant 0default 1chiseled 2lines_y 3lines_x 4lines_z",
"156 quartz_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"157 activator_rail powered,shape 0false,north_south 1false,east_west 2false,ascending_east 3false,ascending_west "
"4false,ascending_north 5false,ascending_south 8true,north_south 9true,east_west atrue,ascending_east "
"btrue,ascending_west ctrue,ascending_north dtrue,ascending_south",
"158 dropper facing,triggered 0down,false 1up,false 2north,false 3south,false 4west,false 5east,false 8down,true "
"9up,true anorth,true bsouth,true cwest,true deast,true",
"159 stained_hardened_clay color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple "
"bblue cbrown dgreen ered fblack",
"160 stained_glass_pane color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple "
"bblue cbrown dgreen ered fblack",
"161 leaves2 check_decay,decayable,variant 0false,true,acacia 1false,true,dark_oak 4false,false,acacia "
"5false,false,dark_oak 8true,true,acacia 9true,true,dark_oak ctrue,false,acacia dtrue,false,dark_oak",
"162 log2 axis,variant 0y,acacia 1y,dark_oak 4x,acacia 5x,dark_oak 8z,acacia 9z,dark_oak cnone,acacia dnone,dark_oak",
"163 acacia_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"164 dark_oak_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top"
" 7north,top",
"165 slime",
"166 barrier",
"167 iron_trapdoor facing,half,open 0north,bottom,false 1south,bottom,false 2west,bottom,false 3east,bottom,false "
"4north,bottom,true 5south,bottom,true 6west,bottom,true 7east,bottom,true 8north,top,false 9south,top,false "
"awest,top,false beast,top,false cnorth,top,true dsouth,top,true ewest,top,true feast,top,true",
"168 prismarine variant 0prismarine 1prismarine_bricks 2dark_prismarine",
"169 sea_lantern",
"170 hay_block axis 0y 4x 8z",
"171 carpet color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple bblue cbrown "
"dgreen ered fblack",
"172 hardened_clay",
"173 coal_block",
"174 packed_ice",
"175 double_plant facing,half,variant 0,lower,sunflower 1,lower,syringa 2,lower,double_grass 3,lower,double_fern "
"4,lower,double_rose 5,lower,paeonia 8south,upper, 9west,upper, anorth,upper, beast,upper,",
"176 standing_banner rotation 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"177 wall_banner facing 2north 3south 4west 5east",
"178 daylight_detector_inverted power 00 11 22 33 44 55 66 77 88 99 a10 b11 c12 d13 e14 f15",
"179 red_sandstone type 0red_sandstone 1chiseled_red_sandstone 2smooth_red_sandstone",
"180 red_sandstone_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top "
"6south,top 7north,top",
"181 double_stone_slab2 seamless 0false 8true",
"182 stone_slab2 half 0bottom 8top",
"183 spruce_fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false 3east,false,false "
"4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true 9west,false,true "
"anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true feast,true,true",
"184 birch_fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false 3east,false,false "
"4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true 9west,false,true "
"anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true feast,true,true",
"185 jungle_fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false 3east,false,false "
"4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true 9west,false,true "
"anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true feast,true,true",
"186 dark_oak_fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false "
"3east,false,false 4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true "
"9west,false,true anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true "
"feast,true,true",
"187 acacia_fence_gate facing,open,powered 0south,false,false 1west,false,false 2north,false,false 3east,false,false "
"4south,true,false 5west,true,false 6north,true,false 7east,true,false 8south,false,true 9west,false,true "
"anorth,false,true beast,false,true csouth,true,true dwest,true,true enorth,true,true feast,true,true",
"188 spruce_fence",
"189 birch_fence",
"190 jungle_fence",
"191 dark_oak_fence",
"192 acacia_fence",
"193 spruce_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"194 birch_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"195 jungle_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"196 acacia_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"197 dark_oak_door facing,half,hinge,open,powered 0east,lower,,false, 1south,lower,,false, 2west,lower,,false, "
"3north,lower,,false, 4east,lower,,true, 5south,lower,,true, 6west,lower,,true, 7north,lower,,true, "
"8,upper,left,,false 9,upper,right,,false a,upper,left,,true b,upper,right,,true",
"198 end_rod facing 0down 1up 2north 3south 4west 5east",
"199 chorus_plant",
"200 chorus_flower age 00 11 22 33 44 55",
"201 purpur_block",
"202 purpur_pillar axis 0y 4x 8z",
"203 purpur_stairs facing,half 0east,bottom 1west,bottom 2south,bottom 3north,bottom 4east,top 5west,top 6south,top "
"7north,top",
"204 purpur_double_slab",
"205 purpur_slab half 0bottom 8top",
"206 end_bricks",
"207 beetroots age 00 11 22 33",
"208 grass_path",
"209 end_gateway",
"210 repeating_command_block conditional,facing 0false,down 1false,up 2false,north 3false,south 4false,west "
"5false,east 8true,down 9true,up atrue,north btrue,south ctrue,west dtrue,east",
"211 chain_command_block conditional,facing 0false,down 1false,up 2false,north 3false,south 4false,west 5false,east "
"8true,down 9true,up atrue,north btrue,south ctrue,west dtrue,east",
"212 frosted_ice age 00 11 22 33",
"213 magma",
"214 nether_wart_block",
"215 red_nether_brick",
"216 bone_block axis 0y 4x 8z",
"217 structure_void",
"218 observer facing,powered 0down,false 1up,false 2north,false 3south,false 4west,false 5east,false 8down,true "
"9up,true anorth,true bsouth,true cwest,true deast,true",
"219 white_shulker_box facing 0down 1up 2north 3south 4west 5east",
"220 orange_shulker_box facing 0down 1up 2north 3south 4west 5east",
"221 magenta_shulker_box facing 0down 1up 2north 3south 4west 5east",
"222 light_blue_shulker_box facing 0down 1up 2north 3south 4west 5east",
"223 yellow_shulker_box facing 0down 1up 2north 3south 4west 5east",
"224 lime_shulker_box facing 0down 1up 2north 3south 4west 5east",
"225 pink_shulker_box facing 0down 1up 2north 3south 4west 5east",
"226 gray_shulker_box facing 0down 1up 2north 3south 4west 5east",
"227 silver_shulker_box facing 0down 1up 2north 3south 4west 5east",
"228 cyan_shulker_box facing 0down 1up 2north 3south 4west 5east",
"229 purple_shulker_box facing 0down 1up 2north 3south 4west 5east",
"230 blue_shulker_box facing 0down 1up 2north 3south 4west 5east",
"231 brown_shulker_box facing 0down 1up 2north 3south 4west 5east",
"232 green_shulker_box facing 0down 1up 2north 3south 4west 5east",
"233 red_shulker_box facing 0down 1up 2north 3south 4west 5east",
"234 black_shulker_box facing 0down 1up 2north 3south 4west 5east",
"235 white_glazed_terracotta facing 0south 1west 2north 3east",
"236 orange_glazed_terracotta facing 0south 1west 2north 3east",
"237 magenta_glazed_terracotta facing 0south 1west 2north 3east",
"238 light_blue_glazed_terracotta facing 0south 1west 2north 3east",
"239 yellow_glazed_terracotta facing 0south 1west 2north 3east",
"240 lime_glazed_terracotta facing 0south 1west 2north 3east",
"241 pink_glazed_terracotta facing 0south 1west 2north 3east",
"242 gray_glazed_terracotta facing 0south 1west 2north 3east",
"243 silver_glazed_terracotta facing 0south 1west 2north 3east",
"244 cyan_glazed_terracotta facing 0south 1west 2north 3east",
"245 purple_glazed_terracotta facing 0south 1west 2north 3east",
"246 blue_glazed_terracotta facing 0south 1west 2north 3east",
"247 brown_glazed_terracotta facing 0south 1west 2north 3east",
"248 green_glazed_terracotta facing 0south 1west 2north 3east",
"249 red_glazed_terracotta facing 0south 1west 2north 3east",
"250 black_glazed_terracotta facing 0south 1west 2north 3east",
"251 concrete color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple bblue cbrown "
"dgreen ered fblack",
"252 concrete_powder color 0white 1orange 2magenta 3light_blue 4yellow 5lime 6pink 7gray 8silver 9cyan apurple bblue "
"cbrown dgreen ered fblack",
"255 structure_block mode 0save 1load 2corner 3data",
