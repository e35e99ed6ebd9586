use super::*;
use crate::ReadErrorKind::*;
use crate::testing::Dice;

fn file(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

pub(super) fn npy<const N: usize>(
    board: &Board<'_>,
    descr: &str,
    fortran: bool,
    bytes: fn(i32) -> [u8; N],
) -> Vec<u8> {
    let (rows, cols) = (board.rows(), board.cols());
    let cell = |k| if fortran { board[(k % rows, k / rows)] } else { board.cells()[k] };
    let data: Vec<_> = (0..rows * cols).map(cell).flat_map(bytes).collect();
    file(descr, fortran, &format!("{rows}, {cols}"), &data)
}

#[test]
fn every_type_byte_order_and_layout() {
    let mut dice = Dice::new(11);
    for round in 0..24 {
        let (rows, cols, fortran) = (1 + dice.below(50), 1 + dice.below(50), round % 2 == 0);
        let wide = dice.board(rows, cols);
        let mut small = |low| {
            Board::new(rows, cols, (0..rows * cols).map(|_| low + dice.below(3) as i32).collect())
                .unwrap()
        };
        let (signed, unsigned) = (small(-2), small(253));
        for (board, bytes) in [
            (&signed, npy(&signed, "|i1", fortran, |cell| (cell as i8).to_le_bytes())),
            (&signed, npy(&signed, ">i2", fortran, |cell| (cell as i16).to_be_bytes())),
            (&signed, npy(&signed, "<f4", fortran, |cell| (cell as f32).to_le_bytes())),
            (&unsigned, npy(&unsigned, "|u1", fortran, |cell| [cell as u8])),
            (&unsigned, npy(&unsigned, "<u2", fortran, |cell| (cell as u16).to_le_bytes())),
            (&unsigned, npy(&unsigned, ">u4", fortran, |cell| (cell as u32).to_be_bytes())),
            (&unsigned, npy(&unsigned, "<u8", fortran, |cell| (cell as u64).to_le_bytes())),
            (&wide, npy(&wide, "<i4", fortran, i32::to_le_bytes)),
            (&wide, npy(&wide, ">i8", fortran, |cell| i64::from(cell).to_be_bytes())),
            (&wide, npy(&wide, ">f8", fortran, |cell| f64::from(cell).to_be_bytes())),
        ] {
            assert_eq!(read_every_way(&bytes, None).unwrap().0, std::slice::from_ref(board));
            assert!(solve(Reader::new().max_cells(0), Input::bytes(&bytes)).is_ok());
        }
    }
}

#[test]
fn three_dimensions_are_a_stack_of_boards() {
    let mut dice = Dice::new(12);
    for round in 0..60 {
        let [count, rows, cols] = [30, 7, 7].map(|most| 1 + dice.below(most));
        let boards: Vec<_> = (0..count).map(|_| dice.board(rows, cols)).collect();
        let fortran = round % 3 == 0;
        let cell = |k: usize| match fortran {
            true => boards[k % count][(k / count % rows, k / count / rows)],
            false => boards[k / (rows * cols)].cells()[k % (rows * cols)],
        };
        let data: Vec<_> = (0..count * rows * cols).map(cell).flat_map(i32::to_le_bytes).collect();
        let bytes = file("<i4", fortran, &format!("{count}, {rows}, {cols}"), &data);
        assert_eq!(read_every_way(&bytes, None).unwrap().0, boards);
        let holding_nothing = solve(Reader::new().max_cells(0), Input::bytes(&bytes));
        assert_eq!(holding_nothing.is_ok(), !fortran || count == 1);
    }
}

#[test]
fn a_list_of_half_floats() {
    assert_eq!(
        lists(file(">f2", false, "4,", &[0x3c, 0, 0xc5, 0, 0x7b, 0xff, 0x80, 0])).0,
        "[[1,-5,65504,0]]"
    );
}

#[test]
fn every_name_of_a_type() {
    for (names, bytes) in [
        ("b int8 byte <i1 >i1 =i1 i1", &(-3i8).to_le_bytes()[..]),
        ("h <h short int16 |i2", &(-3i16).to_le_bytes()),
        ("i =i intc int32 i4 =i4 |i4", &(-3i32).to_le_bytes()),
        (">i >i4", &(-3i32).to_be_bytes()),
        ("l q <q p n int int_ long longlong int64", &(-3i64).to_le_bytes()),
        ("e half float16", &[0, 0xc2]),
        ("f single float32", &(-3f32).to_le_bytes()),
        ("d <d double float float64", &(-3f64).to_le_bytes()),
    ] {
        for name in names.split(' ') {
            assert_eq!(lists(file(name, false, "1,", bytes)).0, "[[-3]]", "{name}");
        }
    }
    for (names, size) in
        [("B ubyte uint8", 1), ("H uint16", 2), ("I uintc u4", 4), ("L Q uint uint64", 8)]
    {
        for name in names.split(' ') {
            assert_eq!(
                lists(file(name, false, "1,", &200u64.to_le_bytes()[..size])).0,
                "[[200]]",
                "{name}"
            );
        }
    }
    for name in ["b1", "?", "i3", "int7", "4", "c8", "U1", ""] {
        assert_eq!(read(file(name, false, "1,", &[0])).unwrap_err().kind(), Malformed, "{name}");
    }
}

#[test]
fn faults_are_named() {
    let mut two_bad_cells = [0.0f64; 200];
    (two_bad_cells[21], two_bad_cells[190]) = (0.5, f64::NAN);
    let two_bad_cells = two_bad_cells.map(f64::to_le_bytes).concat();
    for (bytes, kind, words) in [
        (file("<f8", false, "10, 20", &two_bad_cells), Fraction, "[1, 1] is 0.5"),
        (file("<f8", true, "10, 20", &two_bad_cells), Fraction, "[1, 2] is 0.5"),
        (file("<f4", false, "1,", &f32::NAN.to_le_bytes()), NotANumber, "[0, 0]"),
        (file("<f4", false, "1,", &2f32.powi(31).to_le_bytes()), OutOfRange, "[0, 0]"),
        (file("<u4", false, "1,", &[0, 0, 0, 128]), OutOfRange, "[0, 0]"),
        (file("<i4", false, "2, 2", &[0; 15]), TooFewValues, "3 of its 4"),
        (file("<i4", false, "2000000000, 2000000000", &[0; 4]), TooFewValues, "cut short"),
        (file("|i1", true, "6427, 14836483", &[0; 1300]), TooFewValues, "after 1300"),
        (file("<i4", false, "1,", &[0; 5]), TooManyValues, "left over"),
        (file("<i4", false, "0, 3", &[]), BadSize, "at least one"),
        (file("<i4", false, "1, 1, 1, 1", &[0; 4]), Malformed, "4 dimensions"),
        (file("<f8", false, "25, 2, 4", &two_bad_cells), Fraction, "[2, 1, 1] is 0.5"),
        (file("<f8", true, "4, 2, 25", &two_bad_cells), Fraction, "[1, 1, 2] is 0.5"),
        (file("<f8", true, "4, 1, 50", &two_bad_cells), Fraction, "[1, 0, 5] is 0.5"),
        (file("<i4", false, "3, 2, 2", &[0; 44]), TooFewValues, "11 of its 12"),
        (file("<i4", false, "3, 1, 1", &[0; 13]), TooManyValues, "left over"),
        (file("<i4", false, "0, 2, 2", &[]), NoBoard, "empty"),
        (file("|O", false, "1,", &[0; 8]), Malformed, "`|O`"),
        (file("<i4", false, "1,", &[])[..20].to_vec(), TooFewValues, "header"),
    ] {
        let error = read_every_way(bytes, None).unwrap_err();
        assert!(error.kind() == kind && error.cause().contains(words), "{error}");
    }
}
