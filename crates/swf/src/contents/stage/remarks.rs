//! The ways in which a drawn frame can differ from what a player shows.

use packlens_base::Count;
use packlens_cursor::limits::{MAX_OBJECTS, MAX_PLACEMENTS, MAX_SPRITE_DEPTH};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    SpriteInItself,
    TooDeep,
    TooManyObjects,
    TooManyPlacements,
    TooManyRecords,
    TooMuchPaint,
    TooManyEffects,
    MissingCharacter,
    MadeByClass,
    CutShape,
    Video,
    DeviceFont,
    Filter,
    ScalingGrid,
    MaskInMask,
    ImageInText,
}

impl Remark {
    pub fn is_limit(self) -> bool {
        self <= Self::TooManyEffects
    }

    pub fn sentence(self) -> String {
        let text = match self {
            Self::SpriteInItself => "A sprite is placed inside itself, and is drawn only once.",
            Self::TooDeep => &format!(
                "Sprites lie deeper inside each other than the limit of {MAX_SPRITE_DEPTH}, and the deeper ones are left out."
            ),
            Self::TooManyObjects => &format!(
                "The frame has more than the limit of {}, and the rest are left out.",
                Count(MAX_OBJECTS, "object")
            ),
            Self::TooManyPlacements => &format!(
                "A timeline has more than the limit of {}, and the later ones are left out.",
                Count(MAX_PLACEMENTS, "placement")
            ),
            Self::TooManyRecords => {
                "The frame has more records than the limit of 4,194,304, and the rest are left out."
            }
            Self::TooMuchPaint => {
                "The frame paints more pixels than the limit, and the rest is left out."
            }
            Self::TooManyEffects => {
                "The frame has more filters, masks and blend modes than the limit, and the later ones are ignored."
            }
            Self::MissingCharacter => {
                "A character is left out, as it is imported, empty or not defined."
            }
            Self::MadeByClass => "An object is left out, as only a script can make it.",
            Self::CutShape => "A shape is incomplete: its outline could not be read to the end.",
            Self::Video => "A video is shown as a grey box.",
            Self::DeviceFont => "Some text uses a font of the device, so a similar one stands in.",
            Self::Filter => "Filters are close to a player's, but not exact.",
            Self::ScalingGrid => "A sprite with a scaling grid is scaled as a whole.",
            Self::MaskInMask => "A mask inside a mask is ignored.",
            Self::ImageInText => "An image in a text field is left out.",
        };
        text.to_owned()
    }
}
