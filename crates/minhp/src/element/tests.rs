use super::*;
use crate::testing::levels;

/// `numbers` as little-endian bytes of this type.
fn stored(kind: u8, size: usize, numbers: &[f64]) -> Vec<Vec<u8>> {
    let bytes = |number: f64| match (kind, size) {
        (b'f', 2) => f16::from_f64(number).to_le_bytes().to_vec(),
        (b'f', 4) => (number as f32).to_le_bytes().to_vec(),
        (b'f', _) => number.to_le_bytes().to_vec(),
        _ => (number as i128).to_le_bytes()[..size].to_vec(),
    };
    numbers.iter().copied().map(bytes).collect()
}

/// The one result that every level, byte order and stride gives.
fn converted(
    name: &str,
    numbers: &[f64],
    wall: Option<ForeignWall>,
) -> Result<Vec<i32>, BadNumber> {
    let (kind, size) = (name.as_bytes()[0], name[1..].parse().unwrap());
    let mut results = Vec::new();
    for (big_endian, gap) in [(false, 0), (true, 0), (false, 3), (true, 3)] {
        let mut bytes = Vec::new();
        for mut number in stored(kind, size, numbers) {
            if big_endian {
                number.reverse();
            }
            bytes.extend(number.into_iter().chain([0xff; 3].into_iter().take(gap)));
        }
        let element = Element::new(kind, size, big_endian).unwrap();
        let spaced = Numbers { stride: (size + gap) as isize, ..element.packed(&bytes) };
        for level in levels() {
            let mut cells = vec![0; numbers.len()];
            results.push(element.convert_at(level, spaced, wall, &mut cells).map(|()| cells));
        }
    }
    // By their text, since NaN differs from itself.
    assert!(results.iter().all(|result| format!("{result:?}") == format!("{:?}", results[0])));
    results.swap_remove(0)
}

/// Long enough for the vector loops, with `odd` at index 70.
fn sevens_and(odd: f64) -> Vec<f64> {
    (0..100).map(|index| if index == 70 { odd } else { 7.0 }).collect()
}

#[test]
fn every_type_gives_its_whole_numbers() {
    for name in ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"] {
        let cells: Vec<i32> = (if name.starts_with('u') { 0 } else { -128 }..128).collect();
        let numbers: Vec<f64> = cells.iter().map(|&cell| cell.into()).collect();
        assert_eq!(converted(name, &numbers, None), Ok(cells), "{name}");
    }
    assert_eq!([Element::new(b'f', 1, false), Element::new(b'b', 1, false)], [None; 2]);
}

#[test]
fn a_number_that_is_no_cell_is_named_unless_it_marks_walls() {
    for (name, odd, marker) in [
        ("f2", 0.5, Marker::Float(0.5)),
        ("f2", f64::INFINITY, Marker::Float(f64::INFINITY)),
        ("f4", f64::NAN, Marker::Float(-f64::NAN)),
        ("f4", f32::MIN.into(), Marker::Float(-3.4028235e38)),
        ("f8", 2147483648.0, Marker::Integer(1 << 31)),
        ("u4", 4294967295.0, Marker::Float(4294967295.0)),
        ("i8", -2147483649.0, Marker::Integer(-2147483649)),
    ] {
        let numbers = sevens_and(odd);
        let wall = |marker, stand_in| Some(ForeignWall { marker, stand_in });
        for other in [None, wall(Marker::Float(1e300), -1)] {
            let bad = converted(name, &numbers, other).unwrap_err();
            assert!(bad.index == 70 && bad.value.is(odd) && !bad.is_stand_in, "{name} {bad:?}");
        }
        let cells = sevens_and(-1.0).into_iter().map(|cell| cell as i32).collect();
        assert_eq!(converted(name, &numbers, wall(marker, -1)), Ok(cells), "{name}");
        let clash = BadNumber { index: 0, value: 7.0, is_stand_in: true };
        assert_eq!(converted(name, &numbers, wall(marker, 7)), Err(clash), "{name}");
    }
}

#[test]
fn a_wall_is_rounded_as_the_numbers_were() {
    let stored = |kind, size, wall| {
        Element::new(kind, size, false).unwrap().as_stored(Marker::Integer(wall)).cell()
    };
    assert_eq!(stored(b'f', 2, -9999), Some(-10_000));
    assert_eq!(stored(b'f', 2, 99_999), Some(99_999));
    assert_eq!(stored(b'f', 4, -99_999_999), Some(-100_000_000));
    assert_eq!(stored(b'f', 4, i32::MAX.into()), None);
    assert_eq!(stored(b'i', 2, -9999), Some(-9999));
}
