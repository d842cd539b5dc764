//! Finds what in a syntax tree is only about types.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use crate::StripError;
use crate::text::EditedText;

const MODIFIERS: [&str; 6] = ["abstract", "override", "private", "protected", "public", "readonly"];

pub(crate) struct Eraser<'a> {
    text: EditedText<'a>,
    error: Option<StripError>,
}

impl<'a> Eraser<'a> {
    pub fn new(source: &'a str) -> Eraser<'a> {
        Eraser { text: EditedText::new(source), error: None }
    }

    pub fn finish(self) -> Result<String, StripError> {
        self.error.map_or_else(|| Ok(self.text.finish()), Err)
    }

    fn refuse(&mut self, what: &str, span: Span) {
        let message = format!("TypeScript {what} is not supported in strip-only mode");
        self.error.get_or_insert(StripError { is_valid: true, message, offset: span.start as usize });
    }

    fn erase_cast(&mut self, expression: &Expression<'a>, whole: Span) {
        self.visit_expression(expression);
        self.text.blank(Span::new(expression.span().end, whole.end));
        // The type ended the statement, which the bare expression would not.
        if self.text.is_at(self.text.next_token(whole.end), b"([`") {
            self.text.put(self.text.next_token(expression.span().end), b';');
        }
    }

    fn erase_member_marks(&mut self, member: Span, key: &PropertyKey<'a>, is_computed: bool) {
        let words = self.text.words(Span::new(member.start, key.span().start));
        for (_, word) in words.into_iter().filter(|(word, _)| MODIFIERS.contains(word)) {
            if word.start == member.start { self.text.blank_statement(word) } else { self.text.blank(word) }
        }
        let mut end = key.span().end;
        if is_computed {
            end = self.text.next_token(end) + 1;
        }
        if end < member.end {
            self.text.blank_next(end, b"?!");
        }
    }
}

fn is_only_types(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.import_kind.is_type(),
        Statement::ExportAllDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportFromDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportNamedDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportDeclaration(export) => declares_only_types(&export.declaration),
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            other => matches!(other, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)),
        },
        Statement::TSNamespaceExportDeclaration(_) => true,
        other => other.as_declaration().is_some_and(declares_only_types),
    }
}

fn declares_only_types(declaration: &Declaration<'_>) -> bool {
    declaration.declare()
        || match declaration {
            Declaration::FunctionDeclaration(function) => function.body.is_none(),
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
            Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
            Declaration::TSNamespaceDeclaration(namespace) => holds_only_types(namespace),
            _ => false,
        }
}

fn holds_only_types(namespace: &TSNamespaceDeclaration<'_>) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_only_types),
    }
}

impl<'a> Visit<'a> for Eraser<'a> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if is_only_types(statement) {
            self.text.blank_statement(statement.span())
        } else {
            walk::walk_statement(self, statement)
        }
    }

    fn visit_import_specifier(&mut self, specifier: &ImportSpecifier<'a>) {
        if specifier.import_kind.is_type() {
            self.text.blank_list_item(specifier.span);
        }
    }

    fn visit_export_specifier(&mut self, specifier: &ExportSpecifier<'a>) {
        if specifier.export_kind.is_type() {
            self.text.blank_list_item(specifier.span);
        }
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'a>) {
        self.text.blank(annotation.span);
    }

    fn visit_ts_type_parameter_declaration(&mut self, parameters: &TSTypeParameterDeclaration<'a>) {
        self.text.blank(parameters.span);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, arguments: &TSTypeParameterInstantiation<'a>) {
        self.text.blank(arguments.span);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.erase_cast(&cast.expression, cast.span);
    }

    fn visit_ts_satisfies_expression(&mut self, cast: &TSSatisfiesExpression<'a>) {
        self.erase_cast(&cast.expression, cast.span);
    }

    fn visit_ts_non_null_expression(&mut self, assertion: &TSNonNullExpression<'a>) {
        self.visit_expression(&assertion.expression);
        self.text.put(assertion.span.end - 1, b' ');
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        walk::walk_variable_declarator(self, declarator);
        if declarator.definite {
            self.text.blank_next(declarator.id.span().end, b"!");
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        walk::walk_function(self, function, flags);
        if let Some(this) = &function.this_param {
            self.text.blank_list_item(this.span);
        }
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        if parameter.has_modifier() {
            self.refuse("parameter property", parameter.span);
        }
        walk::walk_formal_parameter(self, parameter);
        if parameter.optional {
            self.text.blank_next(parameter.pattern.span().end, b"?");
        }
    }

    /// No line may break before `=>`, nor after `async` or `return`, so the parentheses move to where types were.
    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        walk::walk_arrow_function_expression(self, arrow);
        let Span { start, end, .. } = arrow.params.span;
        if let Some(types) =
            arrow.type_parameters.as_ref().filter(|types| self.text.has_line_break(Span::new(types.span.start, start)))
        {
            self.text.put(start, b' ');
            self.text.put(types.span.start, b'(');
        }
        if let Some(result) =
            arrow.return_type.as_ref().filter(|result| self.text.has_line_break(Span::new(end, result.span.end)))
        {
            self.text.put(end - 1, b' ');
            self.text.put(result.span.end - 1, b')');
        }
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        walk::walk_class(self, class);
        if class.r#abstract {
            self.text.blank(Span::sized(class.span.start, "abstract".len() as u32));
        }
        let Some(last) = class.implements.last() else { return };
        let heritage = class
            .heritage
            .as_ref()
            .map(|heritage| heritage.type_arguments.as_ref().map_or(heritage.expression.span(), |types| types.span));
        let name = class.type_parameters.as_ref().map(|types| types.span).or(class.id.as_ref().map(|id| id.span));
        let keyword =
            || self.text.words(class.span).into_iter().find(|(word, _)| *word == "class").map(|(_, span)| span);
        if let Some(before) = heritage.or(name).or_else(keyword) {
            self.text.blank(Span::new(before.end, last.span.end));
        }
    }

    fn visit_class_element(&mut self, element: &ClassElement<'a>) {
        let is_only_types = match element {
            ClassElement::MethodDefinition(method) => method.value.body.is_none(),
            ClassElement::PropertyDefinition(property) => property.declare || property.r#type.is_abstract(),
            ClassElement::AccessorProperty(property) => property.r#type.is_abstract(),
            ClassElement::TSIndexSignature(_) => true,
            ClassElement::StaticBlock(_) => false,
        };
        if is_only_types {
            return self.text.blank_statement(element.span());
        }
        walk::walk_class_element(self, element);
        if let Some(key) = element.property_key() {
            self.erase_member_marks(element.span(), key, element.computed());
        }
    }

    fn visit_ts_enum_declaration(&mut self, declaration: &TSEnumDeclaration<'a>) {
        self.refuse("enum", declaration.span);
    }

    fn visit_ts_namespace_declaration(&mut self, declaration: &TSNamespaceDeclaration<'a>) {
        self.refuse("namespace declaration", declaration.span);
    }

    fn visit_ts_import_equals_declaration(&mut self, declaration: &TSImportEqualsDeclaration<'a>) {
        self.refuse("import equals declaration", declaration.span);
    }

    fn visit_ts_export_assignment(&mut self, assignment: &TSExportAssignment<'a>) {
        self.refuse("export assignment", assignment.span);
    }

    fn visit_ts_type_assertion(&mut self, assertion: &TSTypeAssertion<'a>) {
        self.refuse("angle-bracket assertion", assertion.span);
    }
}
