exports.both = async (specifier) => [require(specifier).name, (await import(specifier)).name];
