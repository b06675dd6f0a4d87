// The items of Minecraft 1.12 that 1.13 renamed or split, as PaperMC's DataConverter records them. A row is the old
// name, and each damage value with the name in 1.13.
"anvil 0=anvil 1=chipped_anvil 2=damaged_anvil",
"banner 0=black_banner 1=red_banner 2=green_banner 3=brown_banner 4=blue_banner 5=purple_banner 6=cyan_banner "
"7=light_gray_banner 8=gray_banner 9=pink_banner 10=lime_banner 11=yellow_banner 12=light_blue_banner "
"13=magenta_banner 14=orange_banner 15=white_banner",
"bed 0=white_bed 1=orange_bed 2=magenta_bed 3=light_blue_bed 4=yellow_bed 5=lime_bed 6=pink_bed 7=gray_bed "
"8=light_gray_bed 9=cyan_bed 10=purple_bed 11=blue_bed 12=brown_bed 13=green_bed 14=red_bed 15=black_bed",
"boat 0=oak_boat",
"brick_block 0=bricks",
"carpet 0=white_carpet 1=orange_carpet 2=magenta_carpet 3=light_blue_carpet 4=yellow_carpet 5=lime_carpet "
"6=pink_carpet 7=gray_carpet 8=light_gray_carpet 9=cyan_carpet 10=purple_carpet 11=blue_carpet 12=brown_carpet "
"13=green_carpet 14=red_carpet 15=black_carpet",
"chorus_fruit_popped 0=popped_chorus_fruit",
"coal 0=coal 1=charcoal",
"cobblestone_wall 0=cobblestone_wall 1=mossy_cobblestone_wall",
"concrete 0=white_concrete 1=orange_concrete 2=magenta_concrete 3=light_blue_concrete 4=yellow_concrete "
"5=lime_concrete 6=pink_concrete 7=gray_concrete 8=light_gray_concrete 9=cyan_concrete 10=purple_concrete "
"11=blue_concrete 12=brown_concrete 13=green_concrete 14=red_concrete 15=black_concrete",
"concrete_powder 0=white_concrete_powder 1=orange_concrete_powder 2=magenta_concrete_powder "
"3=light_blue_concrete_powder 4=yellow_concrete_powder 5=lime_concrete_powder 6=pink_concrete_powder "
"7=gray_concrete_powder 8=light_gray_concrete_powder 9=cyan_concrete_powder 10=purple_concrete_powder "
"11=blue_concrete_powder 12=brown_concrete_powder 13=green_concrete_powder 14=red_concrete_powder "
"15=black_concrete_powder",
"cooked_fish 0=cooked_cod 1=cooked_salmon",
"deadbush 0=dead_bush",
"dirt 0=dirt 1=coarse_dirt 2=podzol",
"double_plant 0=sunflower 1=lilac 2=tall_grass 3=large_fern 4=rose_bush 5=peony",
"dye 0=ink_sac 1=rose_red 2=cactus_green 3=cocoa_beans 4=lapis_lazuli 5=purple_dye 6=cyan_dye 7=light_gray_dye "
"8=gray_dye 9=pink_dye 10=lime_dye 11=dandelion_yellow 12=light_blue_dye 13=magenta_dye 14=orange_dye 15=bone_meal",
"end_bricks 0=end_stone_bricks",
"fence 0=oak_fence",
"fence_gate 0=oak_fence_gate",
"firework_charge 0=firework_star",
"fireworks 0=firework_rocket",
"fish 0=cod 1=salmon 2=tropical_fish 3=pufferfish",
"golden_apple 0=golden_apple 1=enchanted_golden_apple",
"golden_rail 0=powered_rail",
"grass 0=grass_block",
"hardened_clay 0=terracotta",
"leaves 0=oak_leaves 1=spruce_leaves 2=birch_leaves 3=jungle_leaves",
"leaves2 0=acacia_leaves 1=dark_oak_leaves",
"lit_pumpkin 0=jack_o_lantern",
"log 0=oak_log 1=spruce_log 2=birch_log 3=jungle_log",
"log2 0=acacia_log 1=dark_oak_log",
"magma 0=magma_block",
"melon 0=melon_slice",
"melon_block 0=melon",
"mob_spawner 0=spawner",
"monster_egg 0=infested_stone 1=infested_cobblestone 2=infested_stone_bricks 3=infested_mossy_stone_bricks "
"4=infested_cracked_stone_bricks 5=infested_chiseled_stone_bricks",
"nether_brick 0=nether_bricks",
"netherbrick 0=nether_brick",
"noteblock 0=note_block",
"planks 0=oak_planks 1=spruce_planks 2=birch_planks 3=jungle_planks 4=acacia_planks 5=dark_oak_planks",
"prismarine 0=prismarine 1=prismarine_bricks 2=dark_prismarine",
"pumpkin 0=carved_pumpkin",
"quartz_block 0=quartz_block 1=chiseled_quartz_block 2=quartz_pillar",
"quartz_ore 0=nether_quartz_ore",
"record_11 0=music_disc_11",
"record_13 0=music_disc_13",
"record_blocks 0=music_disc_blocks",
"record_cat 0=music_disc_cat",
"record_chirp 0=music_disc_chirp",
"record_far 0=music_disc_far",
"record_mall 0=music_disc_mall",
"record_mellohi 0=music_disc_mellohi",
"record_stal 0=music_disc_stal",
"record_strad 0=music_disc_strad",
"record_wait 0=music_disc_wait",
"record_ward 0=music_disc_ward",
"red_flower 0=poppy 1=blue_orchid 2=allium 3=azure_bluet 4=red_tulip 5=orange_tulip 6=white_tulip 7=pink_tulip "
"8=oxeye_daisy",
"red_nether_brick 0=red_nether_bricks",
"red_sandstone 0=red_sandstone 1=chiseled_red_sandstone 2=cut_red_sandstone",
"reeds 0=sugar_cane",
"sand 0=sand 1=red_sand",
"sandstone 0=sandstone 1=chiseled_sandstone 2=cut_sandstone",
"sapling 0=oak_sapling 1=spruce_sapling 2=birch_sapling 3=jungle_sapling 4=acacia_sapling 5=dark_oak_sapling",
"silver_glazed_terracotta 0=light_gray_glazed_terracotta",
"silver_shulker_box 0=light_gray_shulker_box",
"skull 0=skeleton_skull 1=wither_skeleton_skull 2=zombie_head 3=player_head 4=creeper_head 5=dragon_head",
"slime 0=slime_block",
"snow 0=snow_block",
"snow_layer 0=snow",
"speckled_melon 0=glistering_melon_slice",
"sponge 0=sponge 1=wet_sponge",
"stained_glass 0=white_stained_glass 1=orange_stained_glass 2=magenta_stained_glass 3=light_blue_stained_glass "
"4=yellow_stained_glass 5=lime_stained_glass 6=pink_stained_glass 7=gray_stained_glass 8=light_gray_stained_glass "
"9=cyan_stained_glass 10=purple_stained_glass 11=blue_stained_glass 12=brown_stained_glass 13=green_stained_glass "
"14=red_stained_glass 15=black_stained_glass",
"stained_glass_pane 0=white_stained_glass_pane 1=orange_stained_glass_pane 2=magenta_stained_glass_pane "
"3=light_blue_stained_glass_pane 4=yellow_stained_glass_pane 5=lime_stained_glass_pane 6=pink_stained_glass_pane "
"7=gray_stained_glass_pane 8=light_gray_stained_glass_pane 9=cyan_stained_glass_pane 10=purple_stained_glass_pane "
"11=blue_stained_glass_pane 12=brown_stained_glass_pane 13=green_stained_glass_pane 14=red_stained_glass_pane "
"15=black_stained_glass_pane",
"stained_hardened_clay 0=white_terracotta 1=orange_terracotta 2=magenta_terracotta 3=light_blue_terracotta "
"4=yellow_terracotta 5=lime_terracotta 6=pink_terracotta 7=gray_terracotta 8=light_gray_terracotta 9=cyan_terracotta "
"10=purple_terracotta 11=blue_terracotta 12=brown_terracotta 13=green_terracotta 14=red_terracotta "
"15=black_terracotta",
"stone 0=stone 1=granite 2=polished_granite 3=diorite 4=polished_diorite 5=andesite 6=polished_andesite",
"stone_slab 0=stone_slab 1=sandstone_slab 2=petrified_oak_slab 3=cobblestone_slab 4=brick_slab 5=stone_brick_slab "
"6=nether_brick_slab 7=quartz_slab",
"stone_slab2 0=red_sandstone_slab",
"stone_stairs 0=cobblestone_stairs",
"stonebrick 0=stone_bricks 1=mossy_stone_bricks 2=cracked_stone_bricks 3=chiseled_stone_bricks",
"tallgrass 0=dead_bush 1=grass 2=fern",
"trapdoor 0=oak_trapdoor",
"waterlily 0=lily_pad",
"web 0=cobweb",
"wooden_button 0=oak_button",
"wooden_door 0=oak_door",
"wooden_pressure_plate 0=oak_pressure_plate",
"wooden_slab 0=oak_slab 1=spruce_slab 2=birch_slab 3=jungle_slab 4=acacia_slab 5=dark_oak_slab",
"wool 0=white_wool 1=orange_wool 2=magenta_wool 3=light_blue_wool 4=yellow_wool 5=lime_wool 6=pink_wool 7=gray_wool "
"8=light_gray_wool 9=cyan_wool 10=purple_wool 11=blue_wool 12=brown_wool 13=green_wool 14=red_wool 15=black_wool",
"yellow_flower 0=dandelion",
