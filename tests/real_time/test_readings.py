"""Values from pixels. A script draws and labels the digits."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from rollcage.envs.unmodified.file import Reading
from rollcage.envs.unmodified.readers import reader_for, sample_of
from rollcage.envs.unmodified.readings import Follower

BOX = 0, 0, 170, 32
FONTS = {"plain": (24, 3, 0.0), "touching italics": (24, -2, 0.3), "small": (13, 1, 0.0)}


def drawn(text, font="plain", x=12, clutter=0):
    size, spacing, slant = FONTS[font]
    face = ImageFont.load_default(size)
    image = Image.new("RGB", BOX[2:], "navy")
    pen = ImageDraw.Draw(image)
    rng = np.random.default_rng(clutter)
    for left, top in rng.integers(0, BOX[2:], (8 * bool(clutter), 2)).tolist():
        pen.ellipse((left, top, left + 12, top + 9), "sienna")
    for character in text:
        pen.text((x, 1), character, "white", face, stroke_width=0.5 * (size > 20))
        x += round(face.getlength(character)) + spacing
    rows = [np.roll(row, -round(slant * y), axis=0) for y, row in enumerate(np.asarray(image))]
    return np.array(rows)


def digits(font="plain", labels=("1230", "4567", "890"), **more):
    reading = Reading(digits=BOX, tolerance=0.4)
    samples = {text: sample_of(drawn(text, font), reading) for text in labels}
    return reader_for(reading.model_copy(update={"samples": samples | more}))


READERS = {font: digits(font) for font in FONTS}


@given(st.integers(0, 99_999_999), st.sampled_from(list(FONTS)), st.integers(10, 25), st.integers(0, 9))
def test_any_number_is_read_in_any_place_with_things_drifting_behind(number, font, x, clutter):
    assert READERS[font](drawn(str(number), font, x, clutter)) == number


def test_a_flash_a_blank_a_word_and_a_half_hidden_digit_are_unreadable():
    hidden = drawn("188")
    hidden[:17, 40:] = 0
    for pixels in (np.full((32, 170, 3), 255, np.uint8), drawn(""), drawn("GAME"), hidden):
        assert math.isnan(READERS["plain"](pixels))


@pytest.mark.parametrize("unlabelled", "0123456789")
def test_a_digit_that_has_no_label_is_taken_for_no_other(unlabelled):
    others = "0123456789".replace(unlabelled, "")
    read = digits(labels=(others[:5], others[5:]))
    assert math.isnan(read(drawn(f"{others[3]}{unlabelled}")))


def test_signs_are_labelled_as_digits_are():
    read = digits(labels=("-1,230", "4:56", "7.89"))
    assert [read(drawn(text)) for text in ("-7", "12,000", "2:05", "0.5")] == [-7, 12_000, 125, 0.5]


def test_a_wrong_label_is_refused():
    with pytest.raises(ValueError, match="Check the labels"):
        digits(**{"77": sample_of(drawn("12"), Reading(digits=BOX, tolerance=0.4))})


def test_a_label_that_leaves_out_leading_zeros_is_refused():
    with pytest.raises(ValueError, match="leading zeros"):
        digits(**{"2": sample_of(drawn("0002"), Reading(digits=BOX, tolerance=0.4))})


def test_a_bar_a_count_and_a_patch():
    pixels = np.zeros((10, 40, 3), np.uint8)
    pixels[:, :30, 0] = 230
    pixels[3:7, 10:20] = 255  # its caption
    box = 0, 0, 40, 10
    assert reader_for(Reading(bar=box, colour="red"))(pixels) == 0.75
    assert reader_for(Reading(bar=box, colour="red"))(pixels.swapaxes(0, 1)) == 0.75
    assert reader_for(Reading(patch=box, colour="red"))(pixels) == 1
    like = reader_for(Reading(patch=box, like=sample_of(pixels, Reading(patch=box, like=""))))
    assert [like(each) for each in (pixels, pixels | 7, pixels * 0, pixels | 255)] == [1, 1, 0, 0]
    hearts = np.zeros((10, 40, 3), np.uint8)
    hearts[2:6, 2:6, 0] = hearts[2:6, 12:16, 0] = hearts[0, 30, 0] = 255
    assert reader_for(Reading(count=box, colour="red"))(hearts) == 2


def changes(seen, **options):
    follower = Follower(Reading(digits=BOX, **options))
    found = []
    for value in seen:
        follower.take(float(value))
        found.append(follower.change)
    return found, follower


def test_one_bad_picture_pays_nothing_and_a_true_change_is_paid_once():
    assert changes([5, 5, 95, 5, "nan", 5, 6, "nan", 6, 6])[0] == [0, 0, 0, 0, 0, 0, 0, 0, 1, 0]


def test_a_count_that_moves_on_every_step_is_followed_one_step_behind():
    assert changes([1, 2, 4, 7, 11])[0] == [0, 0, 0, 2, 3]


def test_a_jump_is_never_paid_though_it_is_believed_in_the_end():
    paid, follower = changes([120] * 2 + [20] * 4 + [121] * 2 + [900] * 12 + [901] * 2, most_change=10)
    assert [each for each in paid if each] == [1, 1] and follower.value == 901


def test_a_score_that_stays_down_shows_a_missed_ending():
    assert not changes([9, 9, 0, 0, 0, 9, 9], rises=True)[1].has_fallen
    assert changes([9, 9] + [0] * 11, rises=True)[1].has_fallen
