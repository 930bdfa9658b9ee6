//! Every tag: its code, its name, what it is for, and the description of its body.

use packlens_cursor::{Cursor, Parse};

use super::control;
use crate::movie::Context;

pub(super) const END: u16 = 0;
pub(super) const SHOW_FRAME: u16 = 1;

type Body = fn(&mut Cursor, Context) -> Parse;

pub(super) struct Tag {
    code: u16,
    pub name: &'static str,
    pub body: Body,
    pub about: &'static str,
}

impl Tag {
    pub fn with_code(code: u16) -> &'static Self {
        /// A code has ten bits.
        static BY_CODE: [&Tag; 1024] = {
            let mut by_code = [&UNKNOWN; 1024];
            let mut row = 0;
            while row < TAGS.len() {
                by_code[TAGS[row].code as usize] = &TAGS[row];
                row += 1;
            }
            by_code
        };
        BY_CODE[usize::from(code)]
    }
}

const fn tag(code: u16, name: &'static str, body: Body, about: &'static str) -> Tag {
    Tag { code, name, body, about }
}

static UNKNOWN: Tag = tag(u16::MAX, "Unknown", control::unknown, "A tag whose code no specification describes.");

#[rustfmt::skip]
static TAGS: &[Tag] = &[
    tag(0, "End", control::empty, "Ends a movie or a sprite."),
    tag(1, "ShowFrame", control::empty, "Shows the display list, and ends the frame."),
    tag(2, "DefineShape", control::unread, "A vector shape."),
    tag(3, "FreeCharacter", control::unread, "Releases a character. Undocumented."),
    tag(4, "PlaceObject", control::unread, "Puts a character on the display list."),
    tag(5, "RemoveObject", control::unread, "Takes a character off the display list."),
    tag(6, "DefineBits", control::unread, "A JPEG image whose tables are in JPEGTables."),
    tag(7, "DefineButton", control::unread, "A button with one list of actions."),
    tag(8, "JPEGTables", control::unread, "The JPEG tables that all DefineBits tags share."),
    tag(9, "SetBackgroundColor", control::set_background_color, "Sets the colour of the stage."),
    tag(10, "DefineFont", control::unread, "The outlines of a font's glyphs."),
    tag(11, "DefineText", control::unread, "Static text, as glyphs of a font."),
    tag(12, "DoAction", control::unread, "ActionScript 1 or 2 code that runs with this frame."),
    tag(13, "DefineFontInfo", control::unread, "The name and character codes of a DefineFont font."),
    tag(14, "DefineSound", control::unread, "A sound that events can start."),
    tag(15, "StartSound", control::unread, "Starts or stops a sound."),
    tag(16, "StopSound", control::unread, "Stops a sound. Undocumented."),
    tag(17, "DefineButtonSound", control::unread, "The sounds that a button makes."),
    tag(18, "SoundStreamHead", control::unread, "The format of the sound that streams with this timeline."),
    tag(19, "SoundStreamBlock", control::unread, "This frame's part of the streaming sound."),
    tag(20, "DefineBitsLossless", control::unread, "An opaque bitmap, compressed with zlib."),
    tag(21, "DefineBitsJPEG2", control::unread, "A whole JPEG, PNG or GIF image."),
    tag(22, "DefineShape2", control::unread, "A vector shape that may have more than 255 styles."),
    tag(23, "DefineButtonCxform", control::unread, "Colour transforms for a DefineButton button."),
    tag(24, "Protect", control::unread, "Asks authoring tools not to import the movie."),
    tag(25, "PathsArePostScript", control::unread, "Marks paths as PostScript. Undocumented."),
    tag(26, "PlaceObject2", control::unread, "Adds or changes a character on the display list."),
    tag(28, "RemoveObject2", control::unread, "Clears one depth of the display list."),
    tag(29, "SyncFrame", control::unread, "A point to synchronise on. Undocumented."),
    tag(31, "FreeAll", control::unread, "Releases all characters. Undocumented."),
    tag(32, "DefineShape3", control::unread, "A vector shape whose colours have alpha."),
    tag(33, "DefineText2", control::unread, "Static text whose colours have alpha."),
    tag(34, "DefineButton2", control::unread, "A button with actions for each change of state."),
    tag(35, "DefineBitsJPEG3", control::unread, "An image with a separate alpha channel."),
    tag(36, "DefineBitsLossless2", control::unread, "A bitmap with alpha, compressed with zlib."),
    tag(37, "DefineEditText", control::unread, "A text field that scripts or users can change."),
    tag(38, "DefineVideo", control::unread, "An early form of video. Undocumented."),
    tag(39, "DefineSprite", control::define_sprite, "A movie clip: a timeline of its own, inside the movie."),
    tag(40, "NameCharacter", control::unread, "Gives a character a name, for Macromedia Generator."),
    tag(41, "ProductInfo", control::unread, "Says which Flex compiler made the movie, and when."),
    tag(42, "DefineTextFormat", control::unread, "A text format, for Macromedia Generator. Undocumented."),
    tag(43, "FrameLabel", control::frame_label, "Gives this frame a name."),
    tag(44, "DefineBehavior", control::unread, "A behaviour. Undocumented."),
    tag(45, "SoundStreamHead2", control::unread, "The format of the streaming sound, with any codec."),
    tag(46, "DefineMorphShape", control::unread, "A shape that blends from one form to another."),
    tag(47, "FrameTag", control::unread, "A frame marker, for Macromedia Generator. Undocumented."),
    tag(48, "DefineFont2", control::unread, "A font with its glyphs, codes and layout."),
    tag(49, "GenCommand", control::unread, "A command for Macromedia Generator. Undocumented."),
    tag(50, "DefineCommandObj", control::unread, "An object for Macromedia Generator. Undocumented."),
    tag(51, "CharacterSet", control::unread, "A character set, for Macromedia Generator. Undocumented."),
    tag(52, "FontRef", control::unread, "A reference to an outside font. Undocumented."),
    tag(53, "DefineFunction", control::unread, "A function. Undocumented."),
    tag(54, "PlaceFunction", control::unread, "Places a function. Undocumented."),
    tag(55, "GenTagObject", control::unread, "An object for Macromedia Generator. Undocumented."),
    tag(56, "ExportAssets", control::unread, "Offers characters to other movies and to scripts, by name."),
    tag(57, "ImportAssets", control::unread, "Takes characters from another movie."),
    tag(58, "EnableDebugger", control::unread, "Allows debugging, in version 5."),
    tag(59, "DoInitAction", control::unread, "ActionScript 1 or 2 code that runs once, before a sprite is used."),
    tag(60, "DefineVideoStream", control::unread, "The size and codec of a video."),
    tag(61, "VideoFrame", control::unread, "One frame of a video."),
    tag(62, "DefineFontInfo2", control::unread, "The name, language and character codes of a DefineFont font."),
    tag(63, "DebugID", control::unread, "Ties the movie to its file of debugging symbols."),
    tag(64, "EnableDebugger2", control::unread, "Allows debugging."),
    tag(65, "ScriptLimits", control::unread, "How deep and how long scripts may run."),
    tag(66, "SetTabIndex", control::unread, "Sets an object's place in the tab order."),
    tag(67, "DefineShape4", control::unread, "Said to be an early code for this tag. Undocumented."),
    tag(68, "DefineMorphShape2", control::unread, "Said to be an early code for this tag. Undocumented."),
    tag(69, "FileAttributes", control::file_attributes, "Settings for the whole movie. From version 8 on, it must come first."),
    tag(70, "PlaceObject3", control::unread, "Adds or changes a character, with filters and a blend mode."),
    tag(71, "ImportAssets2", control::unread, "Takes characters from another movie, from version 8 on."),
    tag(72, "DoABC", control::unread, "ActionScript 3 code, with no flags or name."),
    tag(73, "DefineFontAlignZones", control::unread, "Where a font's glyphs snap to pixels."),
    tag(74, "CSMTextSettings", control::unread, "How a text is anti-aliased."),
    tag(75, "DefineFont3", control::unread, "A font whose glyphs have 20 times the resolution."),
    tag(76, "SymbolClass", control::symbol_class, "Ties characters to ActionScript 3 classes."),
    tag(77, "Metadata", control::metadata, "Describes the movie, for search engines."),
    tag(78, "DefineScalingGrid", control::unread, "Divides a character into nine parts that scale differently."),
    tag(79, "DefineDeviceVideo", control::unread, "Video for a phone's own player. Undocumented."),
    tag(82, "DoABC", control::unread, "ActionScript 3 code."),
    tag(83, "DefineShape4", control::unread, "A vector shape with caps, joins and filled strokes."),
    tag(84, "DefineMorphShape2", control::unread, "A blending shape with caps, joins and filled strokes."),
    tag(85, "PlaceImagePrivate", control::unread, "Places an image. Undocumented."),
    tag(86, "DefineSceneAndFrameLabelData", control::unread, "The names of the main timeline's scenes and frames."),
    tag(87, "DefineBinaryData", control::define_binary_data, "Any data, embedded for scripts to use."),
    tag(88, "DefineFontName", control::unread, "A font's full name and copyright."),
    tag(89, "StartSound2", control::unread, "Starts or stops a sound, by its class."),
    tag(90, "DefineBitsJPEG4", control::unread, "An image with alpha and a deblocking filter."),
    tag(91, "DefineFont4", control::unread, "An OpenType font, for the Flash Text Engine."),
    tag(92, "Certificate", control::unread, "A signature over the movie. Undocumented."),
    tag(93, "EnableTelemetry", control::unread, "Allows detailed profiling."),
    tag(94, "PlaceObject4", control::unread, "As PlaceObject3, with data in AMF."),
    tag(1000, "ExporterInfo", control::unread, "Scaleform: which exporter made the file."),
    tag(1001, "DefineExternalImage", control::unread, "Scaleform: an image in a file of its own."),
    tag(1002, "FontTextureInfo", control::unread, "Scaleform: where a font's glyphs are in a texture."),
    tag(1003, "DefineExternalGradient", control::unread, "Scaleform: a gradient in a file of its own."),
    tag(1004, "DefineGradientMap", control::unread, "Scaleform: which gradient uses which image."),
    tag(1005, "DefineCompactedFont", control::unread, "Scaleform: a font in a denser form."),
    tag(1006, "DefineExternalSound", control::unread, "Scaleform: a sound in a file of its own."),
    tag(1007, "DefineExternalStreamSound", control::unread, "Scaleform: a streaming sound in a file of its own."),
    tag(1008, "DefineSubImage", control::unread, "Scaleform: a part of a larger image."),
    tag(1009, "DefineExternalImage2", control::unread, "Scaleform: an image in a file of its own, with its export name."),
];
