"""Every kind of thing that is stored, and where its class is today.

A kind's name is permanent. A class may move; to change its fields after a release, raise `VERSION`
and convert the older state in `restore`.
"""

VERSION = 2

KINDS = {
    # These run without Orange.
    "flow": "core.runtime.fitted:Flow",
    "stage": "core.runtime.fitted:Stage",
    "given column": "core.runtime.fitted:Given",
    "amounts": "core.reading.cells.conversions:Amounts",
    "lengths": "core.reading.cells.conversions:Lengths",
    "tokenization": "core.tokenizing.tokenization:Tokenization",
    "tokenizer options": "core.tokenizing.tokenizer_options:TokenizerOptions",
    "term weights": "core.terms.term_weights:TermWeights",
    "term model": "core.terms.term_model:TermModel",
    "scheme": "core.terms.scheme:Scheme",
    "vocabulary": "core.terms.vocabularies:Vocabulary",
    "one-hot": "core.terms.other_columns:OneHot",
    "standardised": "core.terms.other_columns:Standardised",
    "reducer": "core.reduction.reducer:Reducer",
    "encoding": "core.reduction.preparation:Encoding",
    "projection": "core.reduction.linear:Projection",
    "factor solution": "core.reduction.solution:Solution",
    "neighbour map": "core.reduction.out_of_sample:NeighbourMap",
    "space": "core.neighbours.neighbourhood:Space",
    "shared-term search": "core.neighbours.search:SharedTermSearch",
    "exact search": "core.neighbours.search:ExactSearch",
    "cell search": "core.neighbours.search:CellSearch",
    "latent search": "core.neighbours.latent:LatentSearch",
    "map clusters": "core.themes.ward:MapClusters",
    "landmark clusters": "core.themes.ward:LandmarkClusters",
    "theme columns": "core.themes.columns:ThemeColumns",
    "cluster model": "core.themes.clustering:ClusterModel",
    "unit rows": "core.themes.space:UnitRows",
    "lda model": "core.themes.lda:LdaModel",
    "character weights": "core.classifying.characters:CharacterWeights",
    "sealed term model": "core.classifying.sealed_terms:SealedTermModel",
    "sealed categories": "core.classifying.sealed_terms:SealedCategories",
    "linear scores": "core.classifying.linear:LinearScores",
    "coder": "core.coding.coder:Coder",
    "lexicon": "core.sentiment.lexicon:Lexicon",
    "sentiment model": "core.sentiment.model:SentimentModel",
    # These tie them to Orange's columns.
    "derivation": "tables.derived:Derivation",
    "derived column": "tables.derived:DerivedColumn",
    "chosen column": "tables.derived:ChosenColumn",
    "recipe": "tables.recipe:Recipe",
    "text classifier": "steps.text_classifier:TextClassifier",
    "text model": "steps.text_classifier:TextModel",
    # Steps, under the names that a history gives them.
    "SplitTexts": "steps.split_texts:SplitTexts",
    "TextToNumbers": "steps.text_to_numbers:TextToNumbers",
    "Tokenize": "steps.tokenizer:Tokenize",
    "CodeTexts": "steps.code_texts:CodeTexts",
    "Sentiment": "steps.sentiment:Sentiment",
    "TfIdf": "steps.tf_idf:TfIdf",
    "FilterFeatures": "steps.filter_features:FilterFeatures",
    "Themes": "steps.themes:Themes",
    "Reduce": "steps.reduction:Reduce",
    "FirstComponents": "steps.first_components:FirstComponents",
    "Clusters": "steps.map_clusters:Clusters",
    "WordNetwork": "steps.word_links:WordNetwork",
}
