from .classifier import C45Classifier
