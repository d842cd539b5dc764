//! The names that `import` finds in a CommonJS module. They are needed before it runs, so, as in Node, they come from
//! a few shapes of source text that people and compilers commonly write.

use super::tokens::{is_name, tokenize};

#[derive(Default)]
pub struct ExportNames<'a> {
    pub names: Vec<&'a str>,
    /// The specifiers of the modules that this one re-exports.
    pub reexports: Vec<&'a str>,
    /// Top-level variables that hold a required module, with its request.
    required: Vec<(&'a str, &'a str)>,
}

impl<'a> ExportNames<'a> {
    pub fn find(source: &'a str) -> Self {
        let tokens = tokenize(source);
        let mut found = Self::default();
        let mut depth = 0_usize;
        for (index, &token) in tokens.iter().enumerate() {
            let mut here = Cursor(&tokens[index..]);
            let mut next = Cursor(&tokens[index + 1..]);
            let is_property = index > 0 && tokens[index - 1] == ".";
            match token {
                "(" | "{" => depth += 1,
                ")" | "}" => depth = depth.saturating_sub(1),
                "exports" | "module" if !is_property => _ = found.assignment(here),
                "Object" if next.eat(". defineProperty (").is_some() => found.names.extend(defined_name(next)),
                _ if depth > 0 => {}
                "var" | "let" | "const" => found.required.extend(required_variable(next)),
                "__export" | "__exportStar" => found.reexports.extend(next.eat("(").and_then(|()| next.request())),
                "Object" if here.eat("Object . keys (").is_some() => found.reexports.extend(found.copied_module(here)),
                _ => {}
            }
        }
        found
    }

    /// `exports.name =`, `exports['name'] =` or `module.exports =`.
    fn assignment(&mut self, mut cursor: Cursor<'a, '_>) -> Option<()> {
        if cursor.eat("module . exports =").is_none() {
            cursor.exports()?;
            let name = cursor.member()?;
            return cursor.eat("=").map(|()| self.names.push(name));
        }
        self.reexports.clear();
        self.reexports.extend(cursor.request());
        cursor.eat("{")?;
        loop {
            self.property(&mut cursor)?;
            cursor.eat(",")?;
        }
    }

    /// One property of an object literal, if its value is no more than a variable.
    fn property(&mut self, cursor: &mut Cursor<'a, '_>) -> Option<()> {
        if cursor.eat(". . .").is_some() {
            return cursor.request().map(|request| self.reexports.push(request)).or_else(|| cursor.eat("NAME"));
        }
        if cursor.eat("get NAME (").is_some() {
            return None;
        }
        let key = cursor.name().or_else(|| cursor.string())?;
        if cursor.eat(":").is_some() {
            cursor.name()?;
        }
        self.names.push(key);
        Some(())
    }

    /// The loop over a module's keys that Babel and Rollup write for `export *`.
    fn copied_module(&self, mut cursor: Cursor<'a, '_>) -> Option<&'a str> {
        let variable = cursor.name()?;
        cursor.eat(") . forEach ( function ( NAME ) { if ( NAME")?;
        cursor.eat("= = =").or_else(|| cursor.eat("! = ="))?;
        cursor.string().filter(|&skipped| skipped == "default")?;
        self.required.iter().rfind(|(name, _)| *name == variable).map(|&(_, request)| request)
    }
}

fn required_variable<'a>(mut cursor: Cursor<'a, '_>) -> Option<(&'a str, &'a str)> {
    let variable = cursor.name()?;
    cursor.eat("= _interopRequireWildcard (").or_else(|| cursor.eat("="))?;
    Some((variable, cursor.request()?))
}

/// The arguments of `Object.defineProperty`, if they give a value or a getter that only reads a variable.
fn defined_name<'a>(mut cursor: Cursor<'a, '_>) -> Option<&'a str> {
    cursor.exports()?;
    cursor.eat(",")?;
    let name = cursor.string()?;
    cursor.eat(", {")?;
    cursor.skip("enumerable : true ,");
    if cursor.eat("value :").is_none() {
        cursor.eat("get : function NAME").or_else(|| cursor.eat("get : function")).or_else(|| cursor.eat("get"))?;
        cursor.eat("( ) { return NAME")?;
        cursor.member();
        cursor.skip(";");
        cursor.eat("}")?;
        cursor.skip(",");
        cursor.eat("} )")?;
    }
    Some(name)
}

#[derive(Clone, Copy)]
struct Cursor<'a, 't>(&'t [&'a str]);

impl<'a> Cursor<'a, '_> {
    /// Moves past the tokens of `pattern` if they all come next. `NAME` stands for any name.
    fn eat(&mut self, pattern: &str) -> Option<()> {
        let mut ahead = *self;
        for wanted in pattern.split(' ') {
            ahead.take(|token| (token == wanted || (wanted == "NAME" && is_name(token))).then_some(token))?;
        }
        *self = ahead;
        Some(())
    }

    fn skip(&mut self, pattern: &str) {
        self.eat(pattern);
    }

    fn take(&mut self, read: impl FnOnce(&'a str) -> Option<&'a str>) -> Option<&'a str> {
        let (first, rest) = self.0.split_first()?;
        read(first).inspect(|_| self.0 = rest)
    }

    fn name(&mut self) -> Option<&'a str> {
        self.take(|token| is_name(token).then_some(token))
    }

    fn string(&mut self) -> Option<&'a str> {
        self.take(|token| token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\'']))
    }

    fn exports(&mut self) -> Option<()> {
        self.eat("exports").or_else(|| self.eat("module . exports"))
    }

    /// `.name` or `['name']`.
    fn member(&mut self) -> Option<&'a str> {
        if self.eat(".").is_some() {
            return self.name();
        }
        self.eat("[")?;
        self.string().filter(|_| self.eat("]").is_some())
    }

    /// `require('request')`.
    fn request(&mut self) -> Option<&'a str> {
        self.eat("require (")?;
        self.string().filter(|_| self.eat(")").is_some())
    }
}
