use unrealscript::Dialect::{self, Ue2, Ue3};
use unrealscript::ast::LiteralValue::Int;
use unrealscript::ast::Type;
use unrealscript::model::{ArrayKind, DynamicArray, Value};

use crate::{defaults, parser, project};

fn ints(numbers: &[i32]) -> Vec<Value> {
    numbers.iter().map(|&number| Int(number).into()).collect()
}

pub fn shown(array: Option<DynamicArray>) -> String {
    array.map_or("unknown".to_owned(), |array| {
        array.elements().iter().map(Value::to_string).collect::<Vec<_>>().join(" ")
    })
}

/// What `List` holds in the last class.
fn contents(dialect: Dialect, texts: &[&str]) -> String {
    let project = project(parser(dialect), texts);
    let class = project.model().classes().last().unwrap();
    shown(class.contents(class.var("List").unwrap()))
}

#[test]
fn every_element_type_is_read() {
    for element in [
        "bool",
        "byte",
        "int",
        "float",
        "string",
        "name",
        "Slot",
        "Crate.Slot",
        "class",
        "class<Crate>",
        "delegate<OnPop>",
    ] {
        let ty: Type = format!("array<{element} >").parse().unwrap();
        assert_eq!(ty.element().unwrap().to_string(), element);
    }
}

#[test]
fn doubtful_arrays_parse_and_get_their_own_code() {
    let cases = [
        ("array<class<X>> A", "array<class<X> >", "joined-angle-brackets"),
        ("array<array<int> > A", "array<array<int> >", "nested-array"),
        ("array<int> A[10]", "array<int>", "sized-dynamic-array"),
    ];
    for (text, ty, code) in cases {
        let (member, local) = (
            parser(Ue2).variable(format!("var {text};")),
            parser(Ue2).statements(format!("local {text}, B;")),
        );
        assert_eq!(member.tree().as_ref().unwrap().ty.to_string(), ty);
        for diagnostics in [member.diagnostics(), local.diagnostics()] {
            assert_eq!(
                diagnostics.iter().map(|found| found.code().as_str()).collect::<Vec<_>>(),
                [code]
            );
        }
    }
}

#[test]
fn a_dynamic_array_with_a_size_is_static() {
    let project = project(parser(Ue2), &["var array<int> Health[2];"]);
    let var = project.model().class("Lamp").unwrap().var("Health").unwrap();
    assert_eq!(
        (var.array(), var.size(), var.element_type().to_string().as_str()),
        (Some(ArrayKind::Static), Some(2), "int")
    );
}

#[test]
fn the_length_pads_and_cuts() {
    let mut array = DynamicArray::new(Int(0));
    assert!(array.is_empty() && array.set(0, Int(7)) && array.set_len(3));
    assert_eq!(array.elements(), ints(&[7, 0, 0]));
    assert!(
        array.set_len(1)
            && !array.set_len(usize::MAX)
            && !array.set(usize::MAX, Int(1))
            && !array.insert(0, usize::MAX)
    );
    assert_eq!(array.elements(), ints(&[7]));
}

#[test]
fn insert_and_remove_shift() {
    let mut array = DynamicArray::new(Int(0));
    (0..3).for_each(|index| assert!(array.set(index, Int(index as i32 + 1))));
    array.insert(1, 2);
    assert_eq!(array.elements(), ints(&[1, 0, 0, 2, 3]));
    array.remove(0, 2);
    assert_eq!(array.elements(), ints(&[0, 2, 3]));
    array.remove(2, 9);
    array.remove(9, 1);
    assert_eq!(array.elements(), ints(&[0, 2]));
}

#[test]
fn past_the_end_a_whole_write_grows_and_a_read_is_null() {
    let mut array = DynamicArray::new(Value::Struct(Vec::new()));
    assert_eq!(*array.get(5), Value::Struct(Vec::new()));
    assert!(!array.set_member(0, "X", Int(1)) && array.is_empty());
    assert!(array.set(1, Value::Struct(Vec::new())) && array.set_member(0, "X", Int(1)));
    assert_eq!(shown(Some(array)), "(X=1) ()");
}

#[test]
fn gaps_in_defaults_hold_the_null_value_of_the_type() {
    let cases = [
        ("int", "7", "0 7"),
        ("float", "7", "0.0 7.0"),
        ("bool", "True", "false true"),
        ("string", "\"a\"", "\"\" \"a\""),
        ("name", "Red", "'None' 'Red'"),
        ("EMode", "mode_on", "MODE_Off MODE_On"),
        ("vector", "(Y=2)", "vect(0, 0, 0) vect(0, 2, 0)"),
        ("Sound", "Sound'A.B'", "None Sound'A.B'"),
        ("Unseen", "Word", "unknown"),
    ];
    for (ty, value, expected) in cases {
        let text = format!(
            "enum EMode {{ MODE_Off, MODE_On }}; var array<{ty}> List;{}",
            defaults(&format!("List(1)={value}"))
        );
        assert_eq!(contents(Ue3, &[&text]), expected, "{ty}");
    }
}

#[test]
fn a_class_changes_its_parents_contents_line_by_line() {
    let parent = format!("const Second = 1; var array<int> List;{}", defaults("List=(1,2,3,2)"));
    let cases = [
        ("", "1 2 3 2"),
        ("List(Second)=9", "1 9 3 2"),
        ("List.Add(4)", "1 2 3 2 4"),
        ("List.Remove(2)", "1 3"),
        ("List.RemoveIndex(0)", "2 3 2"),
        ("List.Replace(2, 5)", "1 5 3 5"),
        ("List.Empty\nList.Add(4)", "4"),
        ("List=(,6)", "0 6"),
        ("List=()", ""),
        ("List(Unseen)=1", "unknown"),
        ("List(Unseen)=1\nList.Empty", ""),
        ("List.Add(`Unseen)", "unknown"),
    ];
    for (lines, expected) in cases {
        assert_eq!(
            contents(Ue3, &[&parent, &format!("class Child extends Lamp;{}", defaults(lines))]),
            expected,
            "{lines}"
        );
    }
}

#[test]
fn a_struct_value_changes_only_the_members_that_it_names() {
    let parent = format!(
        "struct Row {{ var float A; var name B; }}; var array<Row> List;{}",
        defaults("List(0)=(A=1,B=X)")
    );
    assert_eq!(
        contents(
            Ue2,
            &[&parent, &format!("class Child extends Lamp;{}", defaults("List(0)=(b=\"Y\")"))]
        ),
        "(A=1.0, B='Y')"
    );
}

#[test]
fn a_constant_in_defaults_is_zero_before_ue3() {
    let text = format!("const Most = 5; var array<int> List;{}", defaults("List(0)=Most"));
    assert_eq!([contents(Ue2, &[&text]), contents(Ue3, &[&text])], ["0", "5"]);
}
