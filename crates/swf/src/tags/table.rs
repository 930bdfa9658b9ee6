//! Every tag: its code, its name, what it is for, and the description of its body.

use packlens_cursor::{Cursor, Parse};

use super::{
    bitmap, button, control, display_list, font, font_info, linkage, scaleform, script, shape,
    sound, text, timeline, unknown, video,
};
use crate::context::Context;
use crate::records::Alpha;

pub(crate) const END: u16 = 0;
pub(crate) const SHOW_FRAME: u16 = 1;
pub(crate) const DEFINE_SPRITE: u16 = 39;
pub(super) const FILE_ATTRIBUTES: u16 = 69;
pub(crate) const EXPORTER_INFO: u16 = 1000;
/// The tags that place and remove objects, name frames, or colour the stage.
pub(crate) const DISPLAY_TAGS: [u16; 9] = [4, 5, 9, 26, 28, 43, 70, 86, 94];

type Body = fn(&mut Cursor, Context) -> Parse;

/// A kind of tag.
pub struct Tag {
    /// Its code.
    pub code: u16,
    /// Its name.
    pub name: &'static str,
    pub(crate) body: Body,
    /// A sentence that explains it.
    pub about: &'static str,
}

impl Tag {
    pub(crate) fn with_code(code: u16) -> &'static Self {
        /// A code has ten bits.
        static BY_CODE: [&Tag; 1024] = by_code!(TAGS, UNKNOWN, 1024);
        BY_CODE[usize::from(code)]
    }
}

const fn tag(code: u16, name: &'static str, body: Body, about: &'static str) -> Tag {
    Tag {
        code,
        name,
        body,
        about,
    }
}

static UNKNOWN: Tag = tag(
    u16::MAX,
    "Unknown",
    unknown::unknown,
    "A tag whose code no specification describes.",
);

/// Every tag that has a name.
#[rustfmt::skip]
pub static TAGS: &[Tag] = &[
    tag(0, "End", control::empty, "Ends a movie or a sprite."),
    tag(1, "ShowFrame", control::empty, "Shows the display list, and ends the frame."),
    tag(2, "DefineShape", |c, m| shape::define(c, m, 1), "A vector shape."),
    tag(3, "FreeCharacter", unknown::undescribed, "Releases a character. Undocumented."),
    tag(4, "PlaceObject", display_list::place, "Puts a character on the display list."),
    tag(5, "RemoveObject", display_list::remove, "Takes a character off the display list."),
    tag(6, "DefineBits", bitmap::define_bits, "A JPEG image whose tables are in JPEGTables."),
    tag(7, "DefineButton", button::define, "A button with one list of actions."),
    tag(8, "JPEGTables", bitmap::jpeg_tables, "The JPEG tables that all DefineBits tags share."),
    tag(9, "SetBackgroundColor", control::set_background_color, "Sets the colour of the stage."),
    tag(10, "DefineFont", font::define, "The outlines of a font's glyphs."),
    tag(11, "DefineText", |c, m| text::define(c, m, Alpha::Without), "Static text, as glyphs of a font."),
    tag(12, "DoAction", script::do_action, "ActionScript 1 or 2 code that runs with this frame."),
    tag(13, "DefineFontInfo", |c, m| font_info::info(c, m, 1), "The name and character codes of a DefineFont font."),
    tag(14, "DefineSound", sound::define, "A sound that events can start."),
    tag(15, "StartSound", sound::start, "Starts or stops a sound."),
    tag(16, "StopSound", unknown::undescribed, "Stops a sound. Undocumented."),
    tag(17, "DefineButtonSound", button::sound, "The sounds that a button makes."),
    tag(18, "SoundStreamHead", sound::stream_head, "The format of the sound that streams with this timeline."),
    tag(19, "SoundStreamBlock", sound::stream_block, "This frame's part of the streaming sound."),
    tag(20, "DefineBitsLossless", |c, m| bitmap::define_lossless(c, m, Alpha::Without), "An opaque bitmap, compressed with zlib."),
    tag(21, "DefineBitsJPEG2", |c, m| bitmap::define_image(c, m, 2), "A whole JPEG, PNG or GIF image."),
    tag(22, "DefineShape2", |c, m| shape::define(c, m, 2), "A vector shape that may have more than 255 styles."),
    tag(23, "DefineButtonCxform", button::color_transforms, "Colour transforms for a DefineButton button."),
    tag(24, "Protect", control::protect, "Asks authoring tools not to import the movie."),
    tag(25, "PathsArePostScript", unknown::undescribed, "Marks paths as PostScript. Undocumented."),
    tag(26, "PlaceObject2", |c, m| display_list::place_with_flags(c, m, 2), "Adds or changes a character on the display list."),
    tag(28, "RemoveObject2", display_list::remove_at_depth, "Clears one depth of the display list."),
    tag(29, "SyncFrame", unknown::undescribed, "A point to synchronise on. Undocumented."),
    tag(31, "FreeAll", unknown::undescribed, "Releases all characters. Undocumented."),
    tag(32, "DefineShape3", |c, m| shape::define(c, m, 3), "A vector shape whose colours have alpha."),
    tag(33, "DefineText2", |c, m| text::define(c, m, Alpha::With), "Static text whose colours have alpha."),
    tag(34, "DefineButton2", button::define2, "A button with actions for each change of state."),
    tag(35, "DefineBitsJPEG3", |c, m| bitmap::define_image(c, m, 3), "An image with a separate alpha channel."),
    tag(36, "DefineBitsLossless2", |c, m| bitmap::define_lossless(c, m, Alpha::With), "A bitmap with alpha, compressed with zlib."),
    tag(37, "DefineEditText", text::define_editable, "A text field that scripts or users can change."),
    tag(38, "DefineVideo", unknown::undescribed, "An early form of video. Undocumented."),
    tag(39, "DefineSprite", timeline::define_sprite, "A movie clip: a timeline of its own, inside the movie."),
    tag(40, "NameCharacter", linkage::name_character, "Gives a character a name, for Macromedia Generator."),
    tag(41, "ProductInfo", control::product_info, "Says which Flex compiler made the movie, and when."),
    tag(42, "DefineTextFormat", unknown::undescribed, "A text format, for Macromedia Generator. Undocumented."),
    tag(43, "FrameLabel", control::frame_label, "Gives this frame a name."),
    tag(44, "DefineBehavior", unknown::undescribed, "A behaviour. Undocumented."),
    tag(45, "SoundStreamHead2", sound::stream_head, "The format of the streaming sound, with any codec."),
    tag(46, "DefineMorphShape", |c, m| shape::define_morph(c, m, 1), "A shape that blends from one form to another."),
    tag(47, "FrameTag", unknown::undescribed, "A frame marker, for Macromedia Generator. Undocumented."),
    tag(48, "DefineFont2", |c, m| font::define_with_codes(c, m, 2), "A font with its glyphs, codes and layout."),
    tag(49, "GenCommand", unknown::undescribed, "A command for Macromedia Generator. Undocumented."),
    tag(50, "DefineCommandObj", unknown::undescribed, "An object for Macromedia Generator. Undocumented."),
    tag(51, "CharacterSet", unknown::undescribed, "A character set, for Macromedia Generator. Undocumented."),
    tag(52, "FontRef", unknown::undescribed, "A reference to an outside font. Undocumented."),
    tag(53, "DefineFunction", unknown::undescribed, "A function. Undocumented."),
    tag(54, "PlaceFunction", unknown::undescribed, "Places a function. Undocumented."),
    tag(55, "GenTagObject", unknown::undescribed, "An object for Macromedia Generator. Undocumented."),
    tag(56, "ExportAssets", linkage::export_assets, "Offers characters to other movies and to scripts, by name."),
    tag(57, "ImportAssets", |c, m| linkage::import_assets(c, m, 1), "Takes characters from another movie."),
    tag(58, "EnableDebugger", control::enable_debugger, "Allows debugging, in version 5."),
    tag(59, "DoInitAction", script::do_init_action, "ActionScript 1 or 2 code that runs once, before a sprite is used."),
    tag(60, "DefineVideoStream", video::define, "The size and codec of a video."),
    tag(61, "VideoFrame", video::frame, "One frame of a video."),
    tag(62, "DefineFontInfo2", |c, m| font_info::info(c, m, 2), "The name, language and character codes of a DefineFont font."),
    tag(63, "DebugID", control::debug_id, "Ties the movie to its file of debugging symbols."),
    tag(64, "EnableDebugger2", control::enable_debugger2, "Allows debugging."),
    tag(65, "ScriptLimits", control::script_limits, "How deep and how long scripts may run."),
    tag(66, "SetTabIndex", display_list::set_tab_index, "Sets an object's place in the tab order."),
    tag(67, "DefineShape4", unknown::undescribed, "Said to be an early code for this tag. Undocumented."),
    tag(68, "DefineMorphShape2", unknown::undescribed, "Said to be an early code for this tag. Undocumented."),
    tag(69, "FileAttributes", control::file_attributes, "Settings for the whole movie. From version 8 on, it must come first."),
    tag(70, "PlaceObject3", |c, m| display_list::place_with_flags(c, m, 3), "Adds or changes a character, with filters and a blend mode."),
    tag(71, "ImportAssets2", |c, m| linkage::import_assets(c, m, 2), "Takes characters from another movie, from version 8 on."),
    tag(72, "DoABC", script::do_bare_abc, "ActionScript 3 code, with no flags or name."),
    tag(73, "DefineFontAlignZones", font_info::align_zones, "Where a font's glyphs snap to pixels."),
    tag(74, "CSMTextSettings", text::settings, "How a text is anti-aliased."),
    tag(75, "DefineFont3", |c, m| font::define_with_codes(c, m, 3), "A font whose glyphs have 20 times the resolution."),
    tag(76, "SymbolClass", linkage::symbol_class, "Ties characters to ActionScript 3 classes."),
    tag(77, "Metadata", control::metadata, "Describes the movie, for search engines."),
    tag(78, "DefineScalingGrid", shape::scaling_grid, "Divides a character into nine parts that scale differently."),
    tag(79, "DefineDeviceVideo", unknown::undescribed, "Video for a phone's own player. Undocumented."),
    tag(82, "DoABC", script::do_abc, "ActionScript 3 code."),
    tag(83, "DefineShape4", |c, m| shape::define(c, m, 4), "A vector shape with caps, joins and filled strokes."),
    tag(84, "DefineMorphShape2", |c, m| shape::define_morph(c, m, 2), "A blending shape with caps, joins and filled strokes."),
    tag(85, "PlaceImagePrivate", unknown::undescribed, "Places an image. Undocumented."),
    tag(86, "DefineSceneAndFrameLabelData", control::scenes_and_labels, "The names of the main timeline's scenes and frames."),
    tag(87, "DefineBinaryData", linkage::define_binary_data, "Any data, embedded for scripts to use."),
    tag(88, "DefineFontName", font_info::name, "A font's full name and copyright."),
    tag(89, "StartSound2", sound::start_by_class, "Starts or stops a sound, by its class."),
    tag(90, "DefineBitsJPEG4", |c, m| bitmap::define_image(c, m, 4), "An image with alpha and a deblocking filter."),
    tag(91, "DefineFont4", font::define_open_type, "An OpenType font, for the Flash Text Engine."),
    tag(92, "Certificate", unknown::undescribed, "A signature over the movie. Undocumented."),
    tag(93, "EnableTelemetry", control::enable_telemetry, "Allows detailed profiling."),
    tag(94, "PlaceObject4", |c, m| display_list::place_with_flags(c, m, 4), "As PlaceObject3, with data in AMF."),
    tag(253, "HiddenActions", unknown::undescribed, "Code that an obfuscator has hidden. Jumps from other tags reach it."),
    tag(255, "HiddenActionsMarker", unknown::undescribed, "Written by obfuscators, beside tag 253."),
    tag(777, "Reflex", unknown::undescribed, "A signature that swftools adds."),
    tag(778, "GlyphNames", unknown::undescribed, "The names of a font's glyphs, which swftools adds."),
    tag(1000, "ExporterInfo", scaleform::exporter_info, "Scaleform: which exporter made the file."),
    tag(1001, "DefineExternalImage", scaleform::external_image, "Scaleform: an image in a file of its own."),
    tag(1002, "FontTextureInfo", scaleform::font_texture_info, "Scaleform: where a font's glyphs are in a texture."),
    tag(1003, "DefineExternalGradient", scaleform::external_gradient, "Scaleform: a gradient in a file of its own."),
    tag(1004, "DefineGradientMap", scaleform::gradient_map, "Scaleform: which gradient uses which image."),
    tag(1005, "DefineCompactedFont", scaleform::compacted_font, "Scaleform: a font in a denser form."),
    tag(1006, "DefineExternalSound", scaleform::external_sound, "Scaleform: a sound in a file of its own."),
    tag(1007, "DefineExternalStreamSound", scaleform::external_stream_sound, "Scaleform: a streaming sound in a file of its own."),
    tag(1008, "DefineSubImage", scaleform::sub_image, "Scaleform: a part of a larger image."),
    tag(1009, "DefineExternalImage2", scaleform::external_image2, "Scaleform: an image in a file of its own, with its export name."),
];
