//! The life cycle, bad messages, positions, and what an editor can do.

use serde_json::{Value, json};

use crate::editor::*;

#[test]
fn a_whole_exchange_finds_and_fixes_a_mistake() {
    let mut editor = Editor::spawn(&[], &["--stdio"]);
    let mut watching = capabilities();
    watching["workspace"]["didChangeWatchedFiles"] = json!({ "dynamicRegistration": true });
    let folders = json!([{ "uri": editor.uri(""), "name": "mod" }]);
    let result =
        editor.initialize(json!({ "workspaceFolders": folders, "capabilities": watching }));
    assert_eq!(result["capabilities"]["textDocumentSync"]["change"], 2);
    let registered = editor.received("client/registerCapability");
    assert_eq!(registered[0]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    let watchers = registered[0]["registrations"][0]["registerOptions"]["watchers"].as_array();
    assert!(watchers.unwrap().contains(&json!({ "globPattern": "**/*", "kind": 5 })));
    editor.send(r#"{"jsonrpc":"2.0","id":1,"result":null}"#);

    let uri = editor.uri("Box.uc");
    editor.open("Box.uc", "class Box;\nvar int Lids;\nvar int Size;\n");
    editor.change("Box.uc", 2, json!([{ "range": range(1, 12, 13), "text": "" }]));
    let published = editor.received("textDocument/publishDiagnostics");
    assert_eq!(published[0], json!({ "uri": uri, "version": 1, "diagnostics": [] }));
    let diagnostic = &published[1]["diagnostics"][0];
    assert_eq!((&published[1]["version"], &diagnostic["severity"]), (&json!(2), &json!(1)));
    assert_eq!(diagnostic["code"], "missing-semicolon");

    let asked = |range: Value, context: Value| json!({ "range": range, "context": context });
    let actions =
        editor.ask("codeAction", "Box.uc", asked(range(1, 0, 12), json!({ "diagnostics": [] })));
    let edits = json!([{ "range": range(1, 12, 12), "newText": ";" }]);
    assert_eq!(actions[0]["edit"], json!({ "changes": { uri.as_str(): edits } }));
    assert_eq!(
        (&actions[0]["kind"], &actions[0]["diagnostics"]),
        (&json!("quickfix"), &json!([diagnostic]))
    );
    for (range, context, expected) in [
        (range(0, 0, 0), json!({ "diagnostics": [diagnostic] }), actions),
        (range(0, 0, 0), json!({ "diagnostics": [] }), json!([])),
        (range(1, 0, 12), json!({ "diagnostics": [], "only": ["refactor"] }), json!([])),
    ] {
        assert_eq!(editor.ask("codeAction", "Box.uc", asked(range, context)), expected);
    }

    editor.change("Box.uc", 3, json!([{ "range": range(1, 12, 12), "text": ";" }]));
    assert_eq!(editor.published(), ["Box.uc:"]);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" }))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), Some(0));
}

#[test]
fn diagnostics_say_what_the_library_says() {
    let script = "class Box;\nvar int Lids;\nvar int Lids;\nconst Odd = 017x;\n";
    let mut editor = Editor::start(&[]);
    editor.open("Box.uc", script);
    let project = unrealscript::Checker::default().check([script]);
    let found: Vec<_> = project.diagnostics().collect();
    let published = editor.received("textDocument/publishDiagnostics");
    let (duplicate, number) = (&published[0]["diagnostics"][0], &published[0]["diagnostics"][1]);
    assert_eq!(
        (&duplicate["code"], &duplicate["range"]),
        (&json!("duplicate-member"), &range(2, 8, 12))
    );
    let first = json!({ "uri": editor.uri("Box.uc"), "range": range(1, 8, 12) });
    let related = json!([{ "location": first, "message": found[0].related()[0].message() }]);
    assert_eq!(duplicate["relatedInformation"], related);
    assert_eq!(number["message"], format!("{}\nhelp: {}", found[1].message(), found[1].help()));
    assert_eq!((&number["severity"], &number["source"]), (&json!(2), &json!("uscript")));
}

#[test]
fn positions_count_utf16_and_every_line_break() {
    let mut editor = Editor::start(&[]);
    editor.open("Box.uc", "\u{FEFF}class Box;\r\n/*😀é*/ const A = 1;\rconst B = 2;\nconst C = A;");
    assert_eq!(editor.at("definition", "Box.uc", position(3, 10))["range"], range(1, 14, 15));
    assert_eq!(editor.at("hover", "Box.uc", position(0, 8))["range"], range(0, 7, 10));
    let changes = json!([
        { "range": range(1, 18, 19), "text": "7" },
        { "range": range(1, 2, 4), "text": "😀😀" },
        { "range": range(2, 900, 999), "text": " const D = A;" },
        { "range": range(u32::MAX, 0, u32::MAX), "text": "\r\nconst E = D" },
    ]);
    editor.change("Box.uc", 2, changes);
    assert_eq!(editor.at("definition", "Box.uc", position(2, 23))["range"], range(1, 16, 17));
    assert_eq!(editor.at("definition", "Box.uc", position(99, 99))["range"], range(2, 19, 20));
    assert_eq!(
        editor.at("hover", "Box.uc", position(4, 6))["contents"]["value"],
        "```unrealscript\nconst E = 7\n```"
    );
    assert_eq!(editor.at("hover", "Box.uc", position(1, 3)), Value::Null);
}

#[test]
fn malformed_messages_get_errors_and_the_server_lives() {
    let mut editor = Editor::spawn(&[("Base.uc", SMALL)], &[]);
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" }))["error"]["code"], -32002);
    assert_eq!(editor.request("initialize", json!({ "rootUri": 3 }))["error"]["code"], -32602);
    editor.initialize(json!({ "rootUri": editor.uri("") }));
    for (body, id, code) in [
        ("{nope", Value::Null, -32700),
        ("", Value::Null, -32700),
        (&"[".repeat(100_000), Value::Null, -32700),
        ("[1]", Value::Null, -32600),
        (r#"{"id":7}"#, json!(7), -32600),
        (r#"{"id":"x","method":3}"#, json!("x"), -32600),
        (r#"{"id":{},"method":"shutdown"}"#, Value::Null, -32600),
    ] {
        editor.send(body);
        let reply = editor.reply();
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(code)));
    }
    for frame in [&b"Content-Length: 2\r\n\r\n\xFF\xFE"[..], b"Content-Length: many\r\n\r\n{}"] {
        editor.send_bytes(frame);
        assert_eq!(editor.reply()["error"]["code"], -32700);
    }
    let unknown =
        json!({ "textDocument": { "uri": editor.uri("None.uc") }, "position": position(0, 0) });
    for (method, params, code) in [
        ("textDocument/hover", unknown, -32602),
        ("textDocument/hover", json!({ "position": 1 }), -32602),
        ("textDocument/rename", json!({}), -32602),
        ("textDocument/moniker", json!({}), -32601),
        ("initialize", json!({}), -32600),
    ] {
        assert_eq!(editor.request(method, params)["error"]["code"], code, "{method}");
    }
    editor.notify("textDocument/didOpen", json!(3));
    editor.change("None.uc", 2, json!([{ "text": "" }]));
    assert_eq!(editor.received("window/logMessage").len(), 2);
    assert_eq!(editor.search("Slots"), ["Base.uc Slots"]);
}

#[test]
fn an_end_without_shutdown_has_status_1() {
    let mut editor = Editor::start(&[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), Some(1));

    // Waiting for the server closes its input.
    let mut editor = Editor::start(&[]);
    editor.send_bytes(b"Content-Length: 999999999999999\r\n\r\n{");
    assert_eq!(editor.status(), Some(1));

    let mut editor = Editor::start(&[]);
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.status(), Some(0));
}

#[test]
fn an_old_editor_gets_only_what_it_can_show() {
    let mut editor =
        Editor::spawn(&[(LIGHT_PATH, LIGHT), (LAMP_PATH, LAMP)], &["--clientProcessId=1"]);
    editor.initialize(json!({ "rootPath": editor.folder.path(), "capabilities": {} }));
    let hover = editor.at("hover", LAMP_PATH, place(LAMP, "Steps[|EMode]"));
    assert_eq!(
        hover["contents"],
        json!({ "kind": "plaintext", "value": "enum EMode\n\n2 values\n\nHow it shines." })
    );
    let symbols = editor.ask("documentSymbol", LAMP_PATH, json!({}));
    assert_eq!((text(&symbols[1]["name"]), text(&symbols[1]["containerName"])), ("Odd", "Lamp"));
    assert_eq!(symbols[1]["location"]["range"], range(1, 0, 17));
    let help = editor.at("signatureHelp", LAMP_PATH, place(LAMP, "Twin(|2)"));
    assert_eq!(help["signatures"][0]["parameters"], json!([{ "label": "float By" }]));

    let mut rename = |marked| {
        let document = json!({ "uri": editor.uri(LAMP_PATH) });
        editor.request("textDocument/rename", json!({ "textDocument": document, "position": place(LAMP, marked), "newName": "Torch" }))
    };
    assert_eq!(rename("const |Odd")["result"]["changes"].as_object().unwrap().len(), 1);
    assert!(text(&rename("class |Lamp ")["error"]["message"]).ends_with("cannot rename files"));
}

#[test]
fn half_a_surrogate_pair_keeps_its_width() {
    let mut editor = Editor::start(&[]);
    let script = r"class Box; /*\ud83d \ud83d\ude00 \\ud83d \ude00*/ const A = 1;";
    let document = format!(
        r#"{{"uri":"{}","languageId":"","version":1,"text":"{script}"}}"#,
        editor.uri("Box.uc")
    );
    editor.send(&format!(
        r#"{{"method":"textDocument/didOpen","params":{{"textDocument":{document}}}}}"#
    ));
    assert_eq!(editor.at("hover", "Box.uc", position(0, 35))["range"], range(0, 35, 36));
}

#[test]
fn every_request_of_a_burst_gets_one_reply_and_the_last_text_counts() {
    let mut editor = Editor::start(&[]);
    editor.open("Box.uc", "class Box; const A = 0;");
    let hover =
        json!({ "textDocument": { "uri": editor.uri("Box.uc") }, "position": position(0, 17) });
    for id in 100..200 {
        editor.change("Box.uc", id, json!([{ "text": format!("class Box; const A = {id};") }]));
        editor.send(
            &json!({ "id": id, "method": "textDocument/hover", "params": hover }).to_string(),
        );
    }
    for id in 100..200 {
        let reply = editor.reply();
        let hover = text(&reply["result"]["contents"]["value"]);
        assert!(reply["id"] == id && hover.contains(&format!("A = {id}")), "{reply}");
    }
}

#[test]
fn an_old_editor_gets_no_later_kinds_related_places_or_code_actions() {
    let script =
        "class Box; enum E { E_A }; struct S {}; const C = 1; var int Lids, Lids\nfunction F() { }";
    let mut editor = Editor::spawn(&[], &[]);
    let offered = editor.initialize(json!({ "rootUri": editor.uri(""), "capabilities": {} }));
    assert_eq!(offered["capabilities"]["codeActionProvider"], false);
    editor.open("Box.uc", script);
    let found = editor.received(PUBLISH)[0]["diagnostics"].take();
    assert_eq!(items(&found).count(), 2);
    assert!(items(&found).all(|own| own.get("relatedInformation").is_none()));
    let whole = json!({ "range": range(0, 0, 99), "context": { "diagnostics": found } });
    assert_eq!(editor.ask("codeAction", "Box.uc", whole), json!([]));
    let lists = [
        editor.ask("documentSymbol", "Box.uc", json!({})),
        editor.request("workspace/symbol", json!({ "query": "" }))["result"].take(),
        editor.at("completion", "Box.uc", position(1, 15))["items"].take(),
    ];
    for list in lists {
        assert!(
            items(&list).count() > 4 && items(&list).all(|own| own["kind"].as_u64() <= Some(18)),
            "{list}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_the_editors_process() {
    let mut parent = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let mut editor = Editor::spawn(&[], &[]);
    editor.initialize(json!({ "processId": parent.id(), "capabilities": {} }));
    assert_eq!(editor.search("Box"), [""; 0]);
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert_eq!(editor.status_with_open_input(), Some(1));
}
